// Names that C, C++, libc or patc itself has a use for, and a field of every shape of type.
module size;
import "int.pat";
include "libc.h";

extern type pair = "pair";
extern type t_list = "const char *" equal "strcmp($, $other) == 0";

enum width { max, width, t }

/// Ends a comment */ and starts one /* ??/
tree t {
    /// A kind named as its tree is. \
    t(
        /// A field's doc.
        base: int = -9223372036854775808,
        context: string = "\"??/\x00\xff",
        node: t?,
        digest: width = width,
        size_t: float = 1e300,
        size_t_: bool = true);
    union(class: [t], this: [t?], new: [[t]], errno: [t]?, stdin: [int?]?, linux: [[string?]]);
    not(and: width?, bool: [width], int64_t: pair, pat_string: t_list?, size_union: [t_list]);
    assert(memset: int_set, result: domain?, fields: [tuple_domain], record: least8_t);
    t_kind();
    t_type();
    new_t();
    t_visitor();
    visit_t();
}

pattern match_t = t(base: CONTEXT, context: MATCH, node: NODE, digest: VALUE, size_t: PRESENT);

/// Named as an optional of `t` would be.
fn t_optional(NULL: t?, EOF: [least8_t]): [[least8_t]]? = NULL == null ? [EOF] : null;

ruleset fire;

rule fire_ruleset: t(node: any as ERRNO, base: 1) => ERRNO;
rule fire_t: union(class: [INT, ..]) => INT;
