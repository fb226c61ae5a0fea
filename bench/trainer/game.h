// UNO without calls, swaps or jump-ins. It follows fsm/ and bots/reading.py, and tune_bots.py
// checks it against them before it trains.

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned __int128 Cards;  // One bit for each card of the classic deck.
enum { SKIP = 10, REVERSE, TWO, WILD, FOUR, RANKS };
enum { NO_COLOUR = 4, DECK = 108, SEATS = 10, DRY = 20, MOST_MOVES = 48 };
enum { DRAW = -1, PASS = -2, CHALLENGE = -3 };

#define ONE(card) ((Cards)1 << (card))
// Runs the statement that follows once for each card of the set.
#define EACH(card, cards)                              \
    for (Cards left = (cards); left; left &= left - 1) \
        for (int card = first(left), once = 1; once; once = 0)

static int COLOUR[DECK], RANK[DECK];
static Cards OF_COLOUR[5], OF_RANK[RANKS], ANY;

typedef struct {
    int card, colour;
} Move;  // `card` may also be DRAW, PASS or CHALLENGE.
typedef struct {
    int classic, stacking, teams, players;
} Rules;

typedef struct {           // What everybody knows of one hand.
    Cards could_be[DECK];  // For each card held, oldest first.
    int count, named, left[4];
} Clues;

typedef struct {
    Rules rules;
    Cards deck, hands[SEATS], discards, shown[SEATS][SEATS];
    Clues clues[SEATS];
    int pile[DECK], pile_size, reshuffled;
    int top, colour, turn, direction, pending, drawn, winner;
    int challengeable, guilty, colour_before;
    int challenges[SEATS], bluffs[SEATS], cleared[SEATS];
} Game;

static uint64_t random_state;

static inline uint32_t random_bits(void) {  // SplitMix64.
    uint64_t z = random_state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (z ^ z >> 31) >> 32;
}
static inline int below(int n) { return (uint64_t)random_bits() * n >> 32; }
static inline float uniform(void) { return (random_bits() >> 8) / 16777216.f; }

static inline int size(Cards c) { return __builtin_popcountll(c) + __builtin_popcountll(c >> 64); }
static inline int first(Cards c) {
    return (uint64_t)c ? __builtin_ctzll(c) : 64 + __builtin_ctzll(c >> 64);
}
static inline Cards twins(int card) { return OF_COLOUR[COLOUR[card]] & OF_RANK[RANK[card]]; }
static inline Cards fitting(int top, int colour) {
    return OF_COLOUR[colour] | OF_COLOUR[NO_COLOUR] | OF_RANK[RANK[top]];
}
static inline int penalty(int rank) { return rank == TWO ? 2 : rank == FOUR ? 4 : 0; }
static inline int after(const Game *g, int seat, int steps) {
    return (seat + steps * g->direction + 2 * g->rules.players) % g->rules.players;
}
static inline int partner(const Game *g, int seat) {
    return g->rules.teams ? (seat + g->rules.players / 2) % g->rules.players : -1;
}

static void make_cards(void) {
    int card = 0;
    for (int colour = 0; colour <= NO_COLOUR; colour++) {
        for (int rank = colour < 4 ? 0 : WILD; rank < (colour < 4 ? WILD : RANKS); rank++) {
            for (int copies = rank == 0 ? 1 : rank < WILD ? 2 : 4; copies--; card++) {
                COLOUR[card] = colour;
                RANK[card] = rank;
                OF_COLOUR[colour] |= ONE(card);
                OF_RANK[rank] |= ONE(card);
                ANY |= ONE(card);
            }
        }
    }
}

static void shuffle_into_pile(Game *g, Cards cards) {
    EACH (card, cards) {
        int place = below(++g->pile_size);
        g->pile[g->pile_size - 1] = g->pile[place];
        g->pile[place] = card;
    }
}

// Returns the last card taken, or -1 if there was none.
static int take(Game *g, int seat, int count) {
    int card = -1;
    while (count--) {
        if (!g->pile_size) {
            shuffle_into_pile(g, g->discards & ~ONE(g->top));
            g->discards = ONE(g->top);
            g->reshuffled = 1;
        }
        if (!g->pile_size) break;
        g->hands[seat] |= ONE(card = g->pile[--g->pile_size]);
        g->clues[seat].could_be[g->clues[seat].count++] = ANY;
    }
    return card;
}

static void rule_out(Clues *clues, Cards cards) {
    for (int i = 0; i < clues->count; i++) clues->could_be[i] &= ~cards;
}

static void remove_card(Clues *clues, int card) {
    int place = 0;
    while (place < clues->count && !(clues->could_be[place] & ONE(card))) place++;
    clues->count--;
    if (place > clues->count)
        for (int i = 0; i < clues->count; i++) clues->could_be[i] = ANY;
    for (int i = place; i < clues->count; i++) clues->could_be[i] = clues->could_be[i + 1];
}

// Seat 0 is dealt first and starts. The opening card is always a number.
static void deal(Game *g, Rules rules, int *order) {
    g->rules = rules;
    g->deck = rules.classic ? ANY : ANY & ~(OF_RANK[SKIP] | OF_RANK[REVERSE] | OF_RANK[WILD]);
    int cards = rules.classic ? 7 : 5;
    do {
        g->pile_size = 0;
        shuffle_into_pile(g, g->deck);
    } while (RANK[g->pile[g->pile_size - 1 - cards * rules.players]] >= SKIP);
    if (order) memcpy(order, g->pile, sizeof g->pile);
    for (int seat = 0; seat < rules.players; seat++) {
        g->hands[seat] = g->challenges[seat] = g->bluffs[seat] = g->cleared[seat] = 0;
        g->clues[seat].count = 0;
        g->clues[seat].named = NO_COLOUR;
        memset(g->clues[seat].left, 0, sizeof g->clues[seat].left);
        memset(g->shown[seat], 0, rules.players * sizeof(Cards));
        take(g, seat, cards);
    }
    g->top = g->pile[--g->pile_size];
    g->discards = ONE(g->top);
    g->colour = COLOUR[g->top];
    g->direction = 1;
    g->turn = g->pending = g->challengeable = g->reshuffled = 0;
    g->drawn = g->winner = -1;
}

static void take_penalty(Game *g, int seat, int extra) {
    take(g, seat, g->pending + extra);
    g->pending = 0;
    g->turn = after(g, seat, 1);
}

static void play(Game *g, int seat, Move move, int was_drawn) {
    int rank = RANK[move.card];
    Clues *clues = &g->clues[seat];
    g->hands[seat] &= ~ONE(move.card);
    for (int other = 0; other < g->rules.players; other++) {
        Cards seen = g->shown[other][seat] & twins(move.card);
        if (seen) g->shown[other][seat] &= ~ONE(first(seen));
    }
    if (was_drawn)
        clues->count--;
    else
        remove_card(clues, move.card);
    if (!was_drawn && COLOUR[move.card] != g->colour && !g->pending) clues->left[g->colour]++;
    if (rank >= WILD) {
        clues->named = move.colour;
    } else {
        clues->left[move.colour] = 0;
        if (clues->named == move.colour) clues->named = NO_COLOUR;
    }

    g->challengeable = rank == FOUR && g->rules.classic;
    g->guilty = !!(g->hands[seat] & OF_COLOUR[g->colour]);
    g->colour_before = g->colour;
    g->top = move.card;
    g->colour = move.colour;
    g->discards |= ONE(move.card);
    g->pending += penalty(rank);
    if (rank == REVERSE && g->rules.players > 2) g->direction *= -1;
    g->turn = after(g, seat, rank == SKIP || (rank == REVERSE && g->rules.players == 2) ? 2 : 1);
    if (!g->hands[seat])
        g->winner = seat;
    else if (rank == TWO && !g->rules.stacking)
        take_penalty(g, g->turn, 0);
}

static void apply(Game *g, Move move) {
    int seat = g->turn, was_drawn = g->drawn >= 0;
    Clues *clues = &g->clues[seat];
    Cards fits = fitting(g->top, g->colour);
    g->drawn = -1;
    g->challengeable = 0;
    if (move.card >= 0) {
        play(g, seat, move, was_drawn);
    } else if (move.card == PASS) {
        clues->could_be[clues->count - 1] = fits;
        g->turn = after(g, seat, 1);
    } else if (move.card == CHALLENGE) {
        int accused = after(g, seat, -1);
        g->challenges[seat]++;
        g->shown[seat][accused] = g->hands[accused];
        if (g->guilty) {
            g->bluffs[accused]++;
            take_penalty(g, accused, 0);
        } else {
            g->cleared[accused]++;
            take_penalty(g, seat, 2);
        }
    } else if (g->pending) {
        if (g->rules.stacking) rule_out(clues, OF_RANK[RANK[g->top]]);
        take_penalty(g, seat, 0);
    } else {
        int card = take(g, seat, 1);
        rule_out(clues, fits);
        if (clues->named == g->colour) clues->named = NO_COLOUR;
        if (card >= 0 && fits & ONE(card))
            g->drawn = card;
        else
            g->turn = after(g, seat, 1);
    }
}

static Cards playable(const Game *g) {
    Cards hand = g->hands[g->turn];
    if (g->drawn >= 0) return ONE(g->drawn);
    if (g->pending) return g->rules.stacking ? hand & OF_RANK[RANK[g->top]] : 0;
    return hand & fitting(g->top, g->colour);
}

static Move waiting(const Game *g) { return (Move){g->drawn >= 0 ? PASS : DRAW, g->colour}; }

static int is_bluff(const Game *g, int card) {
    return g->rules.classic && RANK[card] == FOUR && g->hands[g->turn] & OF_COLOUR[g->colour];
}

// The plays on offer, each once.
static int list_plays(const Game *g, Move *moves) {
    int count = 0;
    for (Cards cards = playable(g); cards; cards &= ~twins(first(cards))) {
        int card = first(cards);
        for (int colour = 0; colour < 4; colour++)
            if (COLOUR[card] == colour || COLOUR[card] == NO_COLOUR)
                moves[count++] = (Move){card, colour};
    }
    return count;
}
