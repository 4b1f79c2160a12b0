/* What the caller of a pasted C function is made of: JSON from stdin, JSON to descriptor 3.
 * It comes before the solution, so that it can record the size of each allocation: a function
 * that returns an array does not say how long that is. */
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

static void judge_fail(const char *message, const char *detail) {
    fprintf(stderr, "%s%.60s\n", message, detail);
    exit(1);
}

/* The size last allocated at each address, in a hash table that is at most half full. */
static struct judge_block { uintptr_t start; size_t size; } *judge_blocks;
static size_t judge_slots, judge_used;

static struct judge_block *judge_block_at(uintptr_t start) {
    size_t slot = (start >> 4) % judge_slots;
    while (judge_blocks[slot].start && judge_blocks[slot].start != start) slot = (slot + 1) % judge_slots;
    return &judge_blocks[slot];
}

static void *judge_record(void *start, size_t size) {
    if (2 * judge_used >= judge_slots) {
        struct judge_block *old = judge_blocks;
        size_t count = judge_slots;
        judge_blocks = calloc(judge_slots = 2 * count + 1021, sizeof *old);
        while (count--) if (old[count].start) *judge_block_at(old[count].start) = old[count];
        free(old);
    }
    struct judge_block *block = judge_block_at((uintptr_t)start);
    judge_used += !block->start;
    *block = (struct judge_block){(uintptr_t)start, size};
    return start;
}

static void *judge_malloc(size_t size) { return judge_record(malloc(size), size); }
static void *judge_calloc(size_t count, size_t size) { return judge_record(calloc(count, size), count * size); }
static void *judge_realloc(void *old, size_t size) { return judge_record(realloc(old, size), size); }

static size_t judge_size_of(const void *start) {
    if (!start) return 0;
    if (!judge_slots || !judge_block_at((uintptr_t)start)->start)
        judge_fail("the length of the returned array is unknown; return one from malloc", "");
    return judge_block_at((uintptr_t)start)->size;
}

static char *judge_rest; /* the input that is still to be read */
static FILE *judge_out;
static bool judge_is_timed;
static long judge_reading;

/* Microseconds of CPU time. <time.h> would take `time` and `clock` from the solution. */
static long judge_clock(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000L + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
}

static bool judge_take(const char *word) {
    judge_rest += strspn(judge_rest, " \n");
    if (strncmp(judge_rest, word, strlen(word))) return false;
    judge_rest += strlen(word);
    return true;
}

static void judge_require(bool fits) {
    if (fits) return;
    judge_rest[strcspn(judge_rest, "\n")] = 0;
    judge_fail("an argument does not fit the function's type, at: ", judge_rest);
}

static unsigned judge_hex(void) {
    char digits[5] = {0};
    memcpy(digits, judge_rest, 4);
    judge_rest += 4;
    return strtoul(digits, 0, 16);
}

static char *judge_read_text(void) {
    judge_require(judge_take("\""));
    char *start = judge_rest, *end = start; /* decoded in place, as it only gets shorter */
    for (char next; (next = *judge_rest++) != '"';) {
        if (next != '\\') *end++ = next;
        else if ((next = *judge_rest++) != 'u') {
            const char *letters = "bfnrt", *letter = strchr(letters, next);
            *end++ = letter ? "\b\f\n\r\t"[letter - letters] : next;
        } else {
            unsigned code = judge_hex();
            if (code >> 10 == 0x36 && !strncmp(judge_rest, "\\u", 2)) {
                judge_rest += 2;
                code = 0x10000 + ((code & 0x3ff) << 10) + (judge_hex() & 0x3ff);
            }
            int more = (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);
            *end++ = "\x00\xc0\xe0\xf0"[more] | code >> 6 * more;
            while (more--) *end++ = 0x80 | (code >> 6 * more & 0x3f);
        }
    }
    return memcpy(judge_calloc(end - start + 1, 1), start, end - start);
}

static long double judge_read_number(bool is_whole, long double least, long double most) {
    if (judge_take("true")) return 1;
    if (judge_take("false")) return 0;
    char *end;
    long double number = is_whole ? strtoll(judge_rest, &end, 10) : strtold(judge_rest, &end);
    judge_require(end > judge_rest && strchr(",] \n", *end) && (!is_whole || (least <= number && number <= most)));
    judge_rest = end;
    return number;
}

/* Takes the opening bracket of a list, and returns the number of its items. */
static size_t judge_open_list(void) {
    judge_require(judge_take("["));
    size_t count = judge_rest[strspn(judge_rest, " ")] != ']';
    bool in_text = false;
    int depth = 0;
    for (const char *at = judge_rest; depth >= 0; at++) {
        if (*at == '\\') at++;
        else if (*at == '"') in_text = !in_text;
        else if (!in_text) {
            depth += (*at == '[') - (*at == ']');
            count += *at == ',' && depth == 0;
        }
    }
    return count;
}

static void judge_write_text(const char *text) {
    if (!text) return (void)fputs("null", judge_out);
    fputc('"', judge_out);
    for (; *text; text++) {
        bool is_plain = (unsigned char)*text >= ' ' && *text != '"' && *text != '\\';
        fprintf(judge_out, is_plain ? "%c" : "\\u%04x", *text);
    }
    fputc('"', judge_out);
}

static void judge_write_real(double number) {
    if (isfinite(number)) fprintf(judge_out, "%.17g", number);
    else fputs(isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity", judge_out);
}

/* Tests whether a pointer can be followed: the end of an array may never have been set. */
static bool judge_is_text(const char *text) {
    struct stat status; /* the kernel reports a bad address, where reading it would crash */
    return text && (stat(text, &status) == 0 || errno != EFAULT);
}

static void judge_start(void) {
    judge_reading = -judge_clock();
    size_t size = 0;
    for (size_t room = 1 << 16;; room *= 2) {
        judge_rest = realloc(judge_rest, room + 1);
        size += fread(judge_rest + size, 1, room - size, stdin);
        if (size < room) break;
    }
    judge_rest[size] = 0;
    judge_out = fdopen(3, "w");
    judge_is_timed = judge_take("#timed\n");
    judge_reading += judge_clock();
}

static void judge_finish(void) {
    if (judge_is_timed) fprintf(judge_out, "#read %ld\n", judge_reading);
}

/* Reads the header of the next call, if there is one, and checks its number of arguments. */
static bool judge_next_call(int wanted, bool *with_prefix) {
    static bool is_first = true;
    *with_prefix = judge_take("#prefix");
    int given = 0;
    if (*with_prefix || judge_take("#function")) given = strtol(judge_rest, &judge_rest, 10);
    else if (!is_first) return false;
    else for (const char *at = judge_rest; *at; at++) given += at[0] != '\n' && (at[1] == '\n' || !at[1]);
    is_first = false;
    if (given != wanted) {
        fprintf(stderr, "the function takes %d arguments, but the case has %d\n", wanted, given);
        exit(1);
    }
    return true;
}

#define malloc judge_malloc
#define calloc judge_calloc
#define realloc judge_realloc
