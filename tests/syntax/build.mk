$(call objects_of,$(wildcard tests/syntax/*.c tests/format/*.c)): $(TOKEN_HEADER)
