/* Takes bytes, and yields their MD5 digest. */
#include "slt/md5.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { BLOCK_BYTES = 64, LENGTH_BYTES = 8, STEPS = 64, ROUND_STEPS = 16, WORD_BITS = 32 };

static uint32_t word_at(const unsigned char *block, unsigned index)
{
    uint32_t word = 0;
    for (unsigned i = sizeof word; i-- > 0;)
        word = word << CHAR_BIT | block[index * sizeof word + i];
    return word;
}

static void add_block(uint32_t state[4], const uint32_t sines[STEPS], const unsigned char *block)
{
    static const unsigned shifts[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    static const unsigned first_words[4] = {0, 1, 5, 0};
    static const unsigned word_strides[4] = {1, 5, 3, 7};
    uint32_t a = state[0];
    uint32_t b = state[1];
    uint32_t c = state[2];
    uint32_t d = state[3];
    for (unsigned step = 0; step < STEPS; step++) {
        const unsigned round = step / ROUND_STEPS;
        const uint32_t mixes[4] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
        const unsigned word = (first_words[round] + word_strides[round] * step) % ROUND_STEPS;
        const uint32_t sum = a + mixes[round] + sines[step] + word_at(block, word);
        const unsigned shift = shifts[round][step % 4];
        a = d;
        d = c;
        c = b;
        b += sum << shift | sum >> (WORD_BITS - shift);
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
}

const char *md5(pat_arena *arena, pat_string message)
{
    enum { FIRST_PADDING = 0x80 };
    const size_t size = ((message.length + LENGTH_BYTES) / BLOCK_BYTES + 1) * BLOCK_BYTES;
    unsigned char *padded = NEW(arena, unsigned char, size);
    memcpy(padded, message.data, message.length);
    padded[message.length] = FIRST_PADDING;
    for (size_t i = 0; i < LENGTH_BYTES; i++)
        padded[size - LENGTH_BYTES + i] =
            (unsigned char)((uint64_t)message.length * CHAR_BIT >> (CHAR_BIT * i));
    uint32_t sines[STEPS];
    for (unsigned step = 0; step < STEPS; step++)
        sines[step] = (uint32_t)ldexp(fabs(sin(step + 1.0)), WORD_BITS);
    uint32_t state[4] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    for (size_t at = 0; at < size; at += BLOCK_BYTES)
        add_block(state, sines, padded + at);
    buffer digest = {.arena = arena};
    for (size_t i = 0; i < sizeof state; i++)
        append_format(&digest, "%02x", (unsigned char)(state[i / 4] >> (CHAR_BIT * (i % 4))));
    return buffer_text(&digest);
}
