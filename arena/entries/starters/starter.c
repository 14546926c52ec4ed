// A bot for $GAME. It plays at random: put your own ideas in choose().
//
// $LINES

#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int seat;
static double depth = 3;  // one of this bot's `params`, with its default

// Return one of the `count` moves of `legal`. With free-form moves, it holds one example, and you may return any move.
static const char *choose(char **legal, size_t count) {
    return legal[(size_t)rand() % count];
}

int main(void) {
    char *line = NULL, *words = NULL, **legal = NULL;
    size_t capacity = 0, count = 0;
    unsigned seed;
    while (getline(&line, &capacity, stdin) > 0) {
        // Read the game's own lines here in the same way as `seat`.
        sscanf(line, "seat %d", &seat);
        sscanf(line, "param depth %lf", &depth);
        if (sscanf(line, "seed %u", &seed) == 1) {
            srand(seed);  // so that a game can be played again, move for move
        } else if (strcmp(line, "start\n") == 0) {
            puts("ready");
        } else if (strncmp(line, "legal ", 6) == 0) {
            free(words);
            words = strdup(line + 6);
            legal = realloc(legal, strlen(words) * sizeof *legal);
            count = 0;
            for (char *word = strtok(words, " \n"); word; word = strtok(NULL, " \n")) legal[count++] = word;
        } else if (strncmp(line, "example ", 8) == 0 || strcmp(line, "example\n") == 0) {
            free(words);
            words = strdup(line + 8);
            words[strcspn(words, "\n")] = '\0';
            legal = realloc(legal, sizeof *legal);
            legal[0] = words;
            count = 1;
        } else if (strncmp(line, "go ", 3) == 0) {
            printf("move %s\n", choose(legal, count));
        }
        fflush(stdout);  // without this, the answer never leaves the buffer
    }
    return 0;
}
