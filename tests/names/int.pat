module int;
include "libc.h";

enum max { min, max }

tree least8_t {
    width(register: max, default: [int]);
}
