// A walk passes over a subtree that has no kind that it could match. It must still find every
// node, in every form of field, and where two kinds share the bit that stands for them.
import "imported/terms.pat";

tree item {
    leaf();
    holder(plain: item, optional: item?, list: [item], nested: [[item?]]?);
    // With so many kinds, these share their bits in pairs.
    k0();
    k1();
    k2();
    k3();
    k4();
    k5();
    k6();
    k7();
    k8();
    k9();
    k10();
    k11();
    k12();
    k13();
    k14();
    k15();
    k16();
    k17();
    k18();
    k19();
    k20();
    k21();
    k22();
    k23();
    k24();
    k25();
    k26();
    k27();
    k28();
    k29();
    k30();
    k31();
    k32();
    k33();
    k34();
    k35();
    k36();
    k37();
    k38();
    k39();
    k40();
    k41();
    k42();
    k43();
    k44();
    k45();
    k46();
    k47();
    k48();
    k49();
    k50();
    k51();
    k52();
    k53();
    k54();
    k55();
    k56();
    k57();
    k58();
    k59();
    k60();
    k61();
    late_leaf();
    late_holder(inner: item, imported: expr?);
}

fn leaves(ITEM: item): int = len([1 for leaf inside ITEM]);
test leaves: holder(k0(), null, [k1()], [[k2()]]) => 0;
test leaves: holder(leaf(), null, [], null) => 1;
test leaves: holder(k0(), leaf(), [], null) => 1;
test leaves: holder(k0(), null, [k1(), k2(), leaf(), k3(), leaf()], null) => 2;
test leaves: holder(k0(), null, [], [[], [null, leaf()]]) => 1;
test leaves: holder(late_leaf(), null, [late_leaf()], null) => 0;
test leaves: late_holder(late_holder(leaf(), null), null) => 1;

// Whether there is any match at all is told by the bits alone, if no other kind has them.
fn lacks_k40(ITEM: item): bool = [K for k40 as K inside ITEM] is [];
test lacks_k40: holder(k41(), null, [k42()], null) => true;
test lacks_k40: holder(k41(), null, [], [[k40()]]) => false;

fn lack_pair(ITEMS: [item]): bool = [K for (k40 | k41) as K inside ITEMS] is [];
test lack_pair: [] => true;
test lack_pair: [k39(), holder(k42(), null, [], null)] => true;
test lack_pair: [k39(), holder(k42(), k41(), [], null)] => false;

// The imported module numbers its own kinds from 0.
fn lacks_leaf(ITEM: item): bool = [L for leaf as L inside ITEM] is [];
test lacks_leaf: late_holder(k9(), exists(scan("t"))) => true;
test lacks_leaf: late_holder(leaf(), null) => false;

fn lacks_full_holder(ITEM: item): bool = [H for late_holder(_, any) as H inside ITEM] is [];
test lacks_full_holder: late_holder(k9(), null) => true;
test lacks_full_holder: late_holder(k9(), number(1)) => false;

fn numbers(ITEM: item): [int] = [N for number(N) inside ITEM];
test numbers: holder(k0(), late_holder(k1(), and([number(7)])), [], null) => [7];

fn without_leaves(ITEM: item): item = ITEM replacing { late_leaf => k0(); };
test without_leaves: late_holder(k1(), null) => late_holder(k1(), null);
test without_leaves: holder(leaf(), late_leaf(), [], null) => holder(leaf(), k0(), [], null);

ruleset step;
rule first: k0 => k1();
rule second: late_holder(k1, null) => late_leaf();

// What a firing builds is searched too, though the tree had no such kind before.
test step:
    holder(leaf(), null, [k2()], [[late_holder(k0(), null)]])
    => holder(leaf(), null, [k2()], [[late_leaf()]]);
test step: holder(leaf(), late_leaf(), [k2()], null) unchanged;
