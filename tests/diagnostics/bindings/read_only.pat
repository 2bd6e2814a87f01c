tree expr struct "Expr" kind "$->tag" tag "@KIND" build "make_@kind($fields)" {
    number(value: int);
    variable(name: string) build "";
}

rule construct: number(0) => variable("zero");
rule update: variable("x") as V => V { name: "y" };
