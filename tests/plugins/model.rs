//! What the model says of a header beyond what a mock needs.

use serde_json::{Value, json};

use super::{VARIED, host, lua, mocks_of};
use crate::support::Project;

fn model_of(header: &str, flags: &[&str]) -> Value {
    let outcome = host(&Project::new().with("own.h", header), &[&["model", "own.h"], flags].concat());
    serde_json::from_str(&outcome.succeeds().stdout).unwrap()
}

/// Some fields of each item of a list.
fn columns(list: &Value, fields: &[&str]) -> Value {
    let row = |item: &Value| fields.iter().map(|field| item[field].clone()).collect::<Value>();
    list.as_array().unwrap().iter().map(row).collect()
}

fn type_of<'m>(model: &'m Value, item: &Value) -> &'m Value {
    &model["types"][item["type"].as_u64().unwrap() as usize - 1]
}

const REMARKED: &str = "#define OUT
#define IN
#define READS(count)
#define CHECKED __attribute__((nonnull(1), warn_unused_result))
int earlier; // Not about the function.
/**
 * Reads.
 * @param[out] data Where to.
 */
CHECKED int take(OUT char *data /* The buffer. */, READS(2) const char *name, /* Last. */ void (*done)(int a, int b));
// One,
// two.
void give(int first, ///< The first.
          IN int second __attribute__((unused)),
          /** The third. */
          int third);
void after(void); /**< After. */

/* A heading. */

void bare(unsigned long value);
";

#[test]
fn functions_and_parameters_have_their_comments_attributes_and_markers() {
    const REMARKS: [&str; 3] = ["doc", "attributes", "markers"];
    for header in [REMARKED.to_owned(), format!("\u{feff}{}", REMARKED.replace('\n', "\r\n"))] {
        for flags in [&[][..], &["--preprocess"]] {
            let functions = &model_of(&header, flags)["functions"];
            let take = json!([
                "Reads.\n@param[out] data Where to.",
                ["nonnull(1)", "warn_unused_result"],
                ["CHECKED"]
            ]);
            assert_eq!(
                columns(functions, &REMARKS),
                json!([take, ["One,\ntwo.", [], []], ["After.", [], []], [null, [], []]])
            );
            assert_eq!(
                columns(&functions[0]["parameters"], &REMARKS),
                json!([["The buffer.", [], ["OUT"]], [null, [], ["READS(2)"]], ["Last.", [], []]])
            );
            assert_eq!(
                columns(&functions[1]["parameters"], &REMARKS),
                json!([["The first.", [], []], [null, ["unused"], ["IN"]], ["The third.", [], []]])
            );
        }
    }
}

#[test]
fn a_marker_need_not_be_defined() {
    let functions = &model_of("DLL_API int take(OUT char *data, _In_ unseen_t size);", &[])["functions"];
    assert_eq!(functions[0]["markers"], json!(["DLL_API"]));
    assert_eq!(columns(&functions[0]["parameters"], &["markers"]), json!([[["OUT"]], [["_In_"]]]));
}

#[test]
fn what_no_function_uses_is_listed() {
    let header = "/** A packet. */
typedef struct packet {
    unsigned flag : 1; /**< Set if urgent. */
    union { int whole; float real; };
#ifdef WITH_LOCK
    int (*lock)(struct packet *packet, ...);
#endif
    char data[];
} packet_t;
union word { int value; UNSEEN(part); };
#ifdef WITH_COUNTS
/// For each port.
extern int counts[];
#endif
";
    let model = model_of(header, &[]);
    assert_eq!(columns(&model["typedefs"], &["name", "doc"]), json!([["packet_t", "A packet."]]));
    assert_eq!(
        columns(&model["structs"], &["name", "tag", "typedefs", "line"]),
        json!([["packet_t", "packet", ["packet_t"], 2], ["word", "word", [], 10]])
    );
    assert_eq!(
        columns(&model["variables"], &["name", "condition", "doc"]),
        json!([["counts", "defined(WITH_COUNTS)", "For each port."]])
    );
    let [packet, word] = [0, 1].map(|at| type_of(&model, &model["structs"][at]));
    let members = &packet["declared_members"];
    assert_eq!(
        columns(members, &["name", "is_bit_field", "is_flexible", "condition", "doc"]),
        json!([
            ["flag", true, false, null, "Set if urgent."],
            [null, false, false, null, null],
            ["lock", false, false, "defined(WITH_LOCK)", null],
            ["data", false, true, null, null]
        ])
    );
    assert_eq!(
        columns(&type_of(&model, &members[1])["declared_members"], &["name"]),
        json!([["whole"], ["real"]])
    );
    let signature = &type_of(&model, &members[2])["signature"];
    assert_eq!(signature["is_variadic"], true);
    assert_eq!(type_of(&model, &signature["parameters"][0])["spelling"], "struct packet *");
    assert_eq!([&packet["has_unread_members"], &word["has_unread_members"]], [false, true]);
}

#[test]
fn bit_fields_are_found_at_any_depth() {
    let header = "struct bits { int low : 1; };
struct holder { struct bits inner[2]; };
struct pointer { struct bits *inner; };
struct doubtful { unseen_t inner; };";
    let model = model_of(header, &[]);
    let found = [0, 1, 2, 3].map(|at| &type_of(&model, &model["structs"][at])["has_bit_fields"]);
    assert_eq!(found, [true, true, false, true]);
}

#[test]
fn a_whole_model_adds_nothing_to_the_mock() {
    let header = format!(
        "{VARIED}struct ops {{ long (*get)(short *); }};\nvoid use(struct ops *ops, char (*tell)(float));"
    );
    let project = Project::new().with("own.h", header).with("idle.lua", lua("idle", "", ""));
    let [plain, whole] = ["fluent", "fluent,idle.lua"].map(|plugins| {
        host(&project, &["--plugins", plugins, "own.h"]).succeeds();
        mocks_of(&project)
    });
    assert_eq!(plain, whole);
    host(&project, &["--plugins", "idle.lua", "own.h"]).succeeds();
    assert!(!project.read("mocks/Mockown.h").contains("_spare_"), "no plugin names the types of `tell`");
}
