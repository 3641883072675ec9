//! C++ static methods and namespaces.

use super::{assert_compiles, assert_read, prototypes, read, warnings};
use crate::support::Project;

#[test]
fn mocks_public_static_methods_and_static_functions_in_namespaces() {
    assert_read(&[
        (
            "class K { static int a(); public: K() : x{1}, y(2) {} ~K(); int b() const; static int c(int n = f(1, 2)); \
          static int count; static int d() { return 1; } protected: static int e(); public: static void g(); };",
            "int K::c(int n); void K::g(void)",
        ),
        (
            "namespace a::b { int no(); static int f(); namespace c { class API K final : public B<int *> { public: static int g(); }; } } int h();",
            "int a::b::f(void); int a::b::c::K::g(void); int h(void)",
        ),
        (
            "class K { public: enum Mode { A }; using Id = int; class In { public: static Mode f(Id *); }; };",
            "K::Mode K::In::f(K::Id *)",
        ),
        (
            "class K { public: static std::map<int, a::b<char>> f(::std::string s, class L *l); };",
            "std::map<int, a::b<char>> K::f(::std::string s, class L *l)",
        ),
        (
            "template <class T = int> T no(T a) { return a; } template <class T> class V { public: static T no(); }; \
          using I = int; using namespace std; bool operator==(A a, A b); inline int K::m() { return 1; } \
          namespace { static int no(); } enum class E : int { A }; class F; int f(void) noexcept;",
            "int f(void)",
        ),
    ]);
}

#[test]
fn says_why_overloads_and_references_are_left_out() {
    let interface =
        read("class K { public: static int f(int); static int f(char *); static int g(const int &a); };");
    assert_eq!(prototypes(&interface), ["int K::f(int)"]);
    assert!(warnings(&interface).contains("overload of `f`") && warnings(&interface).contains("reference"));
}

#[test]
fn mocks_of_methods_compile() {
    let header = "class Hidden; namespace shop { struct Item { int id; }; class Till { public:
        enum Mode { CASH, CARD }; static Mode pay(Mode mode, const Item *item, Hidden *hidden, bool now = true) noexcept; }; }";
    assert_compiles(&Project::new().with("api.h", header), &[], &[&["-xc++", "-std=c++11", "-Wno-error"]]);
}

#[test]
fn uses_a_namespace_only_where_it_exists() {
    let header = "int plain(int x);\n#ifdef __cplusplus
        namespace util { class Wrapper { public: static int make(int); }; }
        #ifdef MORE\nnamespace more { struct Item { int id; }; class K { public: static int f(Item *); }; }\n#endif\n#endif";
    let cpp = ["-xc++", "-std=c++11", "-Wno-error", "-DMORE"];
    assert_compiles(&Project::new().with("api.h", header), &[], &[&[], &cpp[..3], &cpp]);
}

#[test]
fn mocks_c_functions_that_only_cpp_sees_in_a_namespace() {
    for (open, close) in [("namespace hal {", "}"), ("namespace hal { extern \"C\" {", "} }")] {
        let header = format!(
            "#ifdef __cplusplus\n{open}\n#endif\ntypedef struct {{ int pin; }} gpio_t;\nint set(gpio_t *gpio);
            #ifdef __cplusplus\nclass K {{ public: static int f(int); }};\n{close}\n#endif\nint after(void);"
        );
        assert_read(&[(
            &header,
            "int set(gpio_t *gpio) #if !defined(__cplusplus); int hal::K::f(int) #if defined(__cplusplus); \
             int after(void)",
        )]);
        assert!(!read(&header).definitions.lacks_any);
        let cpp = ["-xc++", "-std=c++11", "-Wno-error"];
        assert_compiles(&Project::new().with("api.h", header), &[], &[&[], &cpp]);
    }
}
