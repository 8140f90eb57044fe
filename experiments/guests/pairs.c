// A whole bot in C, with no library. It bets its pairs and high cards, and bluffs now and then.
// Build it: cc -O2 -o experiments/guests/pairs experiments/guests/pairs.c
// Try it:   holdem-lab compare experiments/guests/pairs_c.toml ada

#define _POSIX_C_SOURCE 200809L // for getline
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Where the value of a key of the outermost object begins. The entries of "actions" have some of the same keys.
static const char *field(const char *json, const char *key) {
    int depth = 0;
    for (const char *at = json; *at; at++) {
        depth += (*at == '{') - (*at == '}');
        if (*at != '"') continue;
        const char *text = ++at;
        while (*at != '"') at += *at == '\\' ? 2 : 1;
        bool is_key = (size_t)(at - text) == strlen(key) && strncmp(text, key, strlen(key)) == 0;
        if (depth == 1 && is_key && at[1] == ':') return at + 2 + strspn(at + 2, " ");
    }
    fprintf(stderr, "the message has no %s\n", key);
    exit(EXIT_FAILURE);
}

static long long number(const char *json, const char *key) { return atoll(field(json, key)); }

// Cards read "AhKd": a rank, then a suit.
static bool is_strong(const char *view) {
    const char *cards = field(view, "cards") + 1, *board = field(view, "board") + 1;
    size_t letters = strcspn(board, "\"");
    char first = cards[0], second = cards[2];
    if (first == second) return true;
    if (letters) return memchr(board, first, letters) || memchr(board, second, letters);
    return strchr("AKQJT", first) && strchr("AKQJT", second);
}

// The amount is the total for this street.
static void raise_because(const char *view, const char *note) {
    long long amount = number(view, "min_raise_to") + number(view, "pot") / 2, most = number(view, "max_raise_to");
    if (*field(view, "can_raise") == 't')
        printf("{\"action\": \"raise\", \"amount\": %lld, \"note\": \"%s\"}\n", amount < most ? amount : most, note);
    else
        printf("{\"action\": \"call\", \"note\": \"%s\"}\n", note);
}

static void decide(const char *view) {
    long long to_call = number(view, "to_call");
    if (is_strong(view))
        raise_because(view, "a strong hand");
    else if (to_call == 0 && number(view, "seed") % 10 == 0) // chance comes from the seed, so that a run repeats
        raise_because(view, "a bluff");
    else
        printf("{\"action\": \"%s\"}\n", 5 * to_call <= number(view, "pot") ? "call" : "fold");
}

int main(void) {
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        // Only "act" is answered. Standard output is for answers, so debug on stderr.
        if (strncmp(field(line, "type"), "\"act\"", 5) != 0) continue;
        decide(line);
        fflush(stdout); // or the answer waits in a buffer, and the lab waits for it
    }
    free(line);
    return EXIT_SUCCESS;
}
