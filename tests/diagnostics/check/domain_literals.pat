fn inverted(): domain = domain("{[5, 1]}");
fn untyped(): domain = domain("{NULL}");
fn unclosed(): domain = domain("{1, 2");
fn accented(): domain = domain("{é}");
fn named_key(): tuple_domain = tuple_domain("age: {1}");
fn computed(TEXT: string): domain = domain(TEXT);
