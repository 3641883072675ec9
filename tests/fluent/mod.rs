//! The fluent syntax: how mistakes are reported, and how legacy calls translate.

mod check;
mod from_cpp;
mod from_legacy;
mod mistakes;

const PUMP: &str = "#include <stdarg.h>
typedef struct { int rpm; } curve_t;
typedef struct port port_t;
int pump_run(int speed, const curve_t *curve, int *flow, void *context, port_t *port, curve_t limit);
void pump_stop(void);
void pump_find(int serial[4], void **found);
void pump_log(const char *format, ...);
void pump_vlog(va_list values);
void pump_halt(int code) __attribute__((noreturn));
";

const CONFIG: &str = ":cmock:\n  :syntax: :fluent\n  :plugins: [cexception, capture, variadic]\n";

/// A project whose `test.c` has `body` on its line 4.
fn project_with(body: &str) -> crate::support::Project {
    let test = format!("#include \"Mockpump.h\"\nvoid test_it(void)\n{{\n    {body}\n}}\n");
    crate::support::Project::new().with("pump.h", PUMP).with("cmock.yml", CONFIG).with("test.c", test)
}
