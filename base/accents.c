#include "base/accents.h"

#include <stdint.h>
#include <string.h>

enum { MARK_LEAD = 0xcc, LATIN_LEAD = 0xc3, LOWER_CASE = 0x20 };

/* The second byte of the character that a letter and the second byte of a mark make, or 0. */
static int joined(uint8_t letter, uint8_t mark)
{
    static const char letters[] = "aaaaaa-ceeeeiiii-nooooo--uuuuy-y";
    static const uint8_t marks[32] = {0, 1, 2, 3, 8, 10, 0, 0x27, 0, 1, 2, 8, 0, 1, 2, 8,
                                      0, 3, 0, 1, 2, 3,  8, 0,    0, 0, 1, 2, 8, 1, 0, 8};
    int last = letter & LOWER_CASE ? 31 : 30; /* Latin-1 has no capital for its last letter */
    for (int i = 0; i <= last && letter >= 'A'; i++)
        if (letters[i] == (letter | LOWER_CASE) && mark == (0x80 | marks[i]))
            return 0x80 | (letter & LOWER_CASE) | i;
    return 0;
}

const char *gh_composed(gh_arena *arena, const char *text)
{
    if (!text || !strchr(text, MARK_LEAD))
        return text;
    uint8_t *copy = GH_NEW(arena, uint8_t, strlen(text) + 1), *to = copy;
    for (const uint8_t *from = (const uint8_t *)text; copy && *from;) {
        int second = from[1] == MARK_LEAD ? joined(from[0], from[2]) : 0;
        if (second)
            *to++ = LATIN_LEAD;
        *to++ = second ? (uint8_t)second : *from;
        from += second ? 3 : 1;
    }
    return (const char *)copy;
}
