module car;

tree part {
    car(wheels: [part], body: part, engine: part);
    wheel(position: string);
    body();
    engine(cylinders: int);
}
