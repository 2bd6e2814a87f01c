// flags: -Werror
import "imported/plan.pat";

rule rebound: join(inner, !scan(T), scan(T), null) => scan(T);
rule bound_first: join(left, scan(T), !scan(T), null) => scan(T);
rule both_private: add(!add(X, X), !lt(X, X)) => nothing();
allow(negated_capture) rule allowed: join(full, !scan(T), scan(T), null) => scan(T);

rule looped: lt(X, and(L)) => and([X for X in L]);
rule looped_inside: lt(X, not(E)) => and([X for X inside E]);
rule compared: lt(X, lt(and(L), _)) => and([not(X) for not(X) in L]);
allow(bound_loop_capture) rule wanted: lt(and(L), X) => and([X for X in L]);
