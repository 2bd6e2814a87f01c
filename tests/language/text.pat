/* Comments, literals and the order of declarations. /* These do not nest. */
test escapes: 0 => ["\x22", "\x5c", "\x0a", "\x0d", "\x09", "\xc3\xa9"];

/// Text that would end a C comment, */ or join two lines of one: \
/// or be a trigraph: ??/
fn escapes(N: int): [string] = N == 0 ? ["\"", "\\", "\n", "\r", "\t", "é",] : [];

fn lengths(N: int): [int] = [len(S) + N for S in ["??/", "*/", "\x41B", "%s%n", "// /*", "\x00"]];
test lengths: 0 => [3, 2, 2, 4, 5, 1];

fn floats(N: int): [bool] = [N == 0, 1e3 == 1000, 2.5e-1 == 0.25, 0.1 + 0.2 != 0.3, 5e-324 > 0];
test floats: 0 => [true, true, true, true, true];

test quoted: word("*/") => word("??/\\");
rule quoted for (FROM, TO,) in [("*/", "??/\\",),]: word(FROM, _,) /* within */ => word(TO,);

tree token { word(spelling: string, case: letter_case = plain,); }
enum letter_case { plain, capital, }
