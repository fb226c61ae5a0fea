// The numbers that a network is shown for a move: those of bots/features.py, in the same order.

enum { OF_MOVE = 16, OF_HAND = 22, OF_ONE_COLOUR = 8, OF_ONE_SEAT = 13 };
enum { INPUTS = OF_MOVE + OF_HAND + 4 * OF_ONE_COLOUR + 4 * OF_ONE_SEAT };

typedef struct {  // What the seat on turn can tell about another hand.
    Cards known, could_be[DECK];
    float share[DECK], lacks_colour[5];  // `share` is 1 / size(could_be).
    int unknown;
} Guess;

typedef struct {
    Cards unseen;
    Guess hands[SEATS];
} Reading;

static inline float lacks(const Guess *guess, Cards cards) {
    float chance = !(guess->known & cards);
    for (int i = 0; i < guess->unknown; i++)
        chance *= 1 - size(guess->could_be[i] & cards) * guess->share[i];
    return chance;
}

static inline float expected(const Guess *guess, Cards cards) {
    float count = size(guess->known & cards);
    for (int i = 0; i < guess->unknown; i++)
        count += size(guess->could_be[i] & cards) * guess->share[i];
    return count;
}

static void read_hands(const Game *g, Reading *reading) {
    int me = g->turn;
    Cards unseen = g->deck & ~g->hands[me] & ~g->discards;
    for (int seat = 0; seat < g->rules.players; seat++) {
        Cards known = reading->hands[seat].known =
            seat == partner(g, me) ? g->hands[seat] : g->shown[me][seat];
        EACH (card, known) {
            unseen &= ~ONE(first(unseen & twins(card)));
        }
    }
    reading->unseen = unseen;
    for (int seat = 0; seat < g->rules.players; seat++) {
        if (seat == me) continue;
        Guess *guess = &reading->hands[seat];
        Clues without_known;
        const Clues *clues = &g->clues[seat];
        if (guess->known) {
            without_known = *clues;
            clues = &without_known;
            EACH (card, guess->known) {
                remove_card(&without_known, card);
            }
        }
        guess->unknown = clues->count;
        for (int i = 0; i < clues->count; i++) {
            guess->could_be[i] = clues->could_be[i] & unseen ?: unseen;
            guess->share[i] = 1.f / size(guess->could_be[i]);
        }
        for (int colour = 0; colour < 5; colour++)
            guess->lacks_colour[colour] = lacks(guess, OF_COLOUR[colour]);
    }
}

// Fills `x`. The fields of OfMove, OfHand, OfColour and OfSeat in bots/features.py name each line.
static void describe(const Game *g, const Reading *reading, Move move, float *x) {
    int me = g->turn, players = g->rules.players, plays = move.card >= 0;
    int top = plays ? move.card : g->top, colour = move.colour, rank = plays ? RANK[top] : -1;
    int way = rank == REVERSE ? -1 : 1, next = after(g, me, way);
    int skips = rank == SKIP || penalty(rank) || (rank == REVERSE && players == 2);
    Cards rest = g->hands[me] & ~(plays ? ONE(top) : 0), unseen = reading->unseen;
    Cards coloured = rest & ~OF_COLOUR[NO_COLOUR], fits = fitting(top, colour);
    Cards turners = OF_RANK[SKIP] | OF_RANK[REVERSE], ranks = 0, linked = 0, reach = 0;
    float share = 1.f / (size(unseen) ?: 1);
    int rank_count = 0, colours = 0, faces = 0;
    for (Cards cards = coloured; cards; cards &= ~twins(first(cards))) {
        int card = first(cards);
        if (ranks & ONE(card))
            linked |= OF_RANK[RANK[card]];
        else
            rank_count++;
        colours += !(reach & ONE(card));
        faces++;
        ranks |= OF_RANK[RANK[card]];
        reach |= OF_COLOUR[COLOUR[card]];
    }
    reach |= ranks;
    int fewest = DECK;
    for (int seat = 0; seat < players; seat++)
        if (seat != me && seat != partner(g, me) && g->clues[seat].count < fewest)
            fewest = g->clues[seat].count;

    int bluff = plays && is_bluff(g, top);
    // OfMove
    *x++ = move.card == DRAW;
    *x++ = move.card == PASS;
    *x++ = skips;
    *x++ = rank == REVERSE;
    *x++ = rank == TWO;
    *x++ = rank == FOUR;
    *x++ = (g->pending + penalty(rank)) / 4.f;
    *x++ = bluff;
    *x++ = bluff && (g->challenges[next] || g->bluffs[me]);
    *x++ = g->rules.stacking;
    *x++ = g->rules.classic;
    *x++ = (players - 4) / 4.f * (players > 2);
    *x++ = 1.f / fewest;
    *x++ = size(unseen & fits) * share * 3;
    *x++ = size(unseen & OF_COLOUR[NO_COLOUR]) * share * 10;
    *x++ = size(unseen & OF_RANK[TWO]) * share * 10;

    int count = size(rest), plain = size(coloured), wilds = count - plain,
        fours = size(rest & OF_RANK[FOUR]);
    int numbers = size(coloured & ~turners & ~OF_RANK[TWO]), twos = size(rest & OF_RANK[TWO]);
    // OfHand
    *x++ = wilds > 0;
    *x++ = wilds / 2.f;
    *x++ = fours > 0;
    *x++ = fours / 2.f;
    *x++ = twos > 0;
    *x++ = 1.f / count;
    *x++ = fminf(count, 20) / 8;
    *x++ = count == 1;
    *x++ = count == 2;
    *x++ = plain == 0;
    *x++ = plain == 1;
    *x++ = plain == 2;
    *x++ = numbers == 0;
    *x++ = numbers == 1;
    *x++ = fminf(numbers, 15) / 6;
    *x++ = colours / 2.f;
    *x++ = rank_count / 6.f;
    *x++ = (plain - faces) / 2.f;
    *x++ = size(unseen & reach) * share;
    *x++ = size(unseen & ranks) * share * 2;
    *x++ = !!(coloured & OF_RANK[RANK[top]]);
    *x++ = !!(coloured & fits);

    // The current colour comes first, and then the others from the longest to the shortest.
    int order[4] = {colour}, length[4];
    for (int c = 0; c < 4; c++) length[c] = size(rest & OF_COLOUR[c]);
    for (int c = 0, placed = 1; c < 4; c++) {
        if (c == colour) continue;
        int i = placed++;
        for (; i > 1 && length[order[i - 1]] < length[c]; i--) order[i] = order[i - 1];
        order[i] = c;
    }
    for (int i = 0; i < 4; i++) {
        int c = order[i], matters = i == 0 || length[c];
        Cards held = rest & OF_COLOUR[c];
        // OfColour
        *x++ = length[c] > 0;
        *x++ = length[c] > 1;
        *x++ = fminf(length[c], 8) / 3;
        *x++ = size(held & turners);
        *x++ = size(held & OF_RANK[TWO]);
        *x++ = size(held & linked) / 2.f;
        *x++ = matters * (size(unseen & OF_COLOUR[c]) * share - 0.25f) * 10;
        *x++ = matters * reading->hands[next].lacks_colour[c];
    }

    int longest = length[order[1]] > length[colour] ? order[1] : colour;
    int seats[4] = {next, players > 2 ? after(g, me, 2 * way) : -1,
                    players > 2 ? after(g, me, -way) : -1, partner(g, me)};
    for (int i = 0; i < 4; i++) {
        if (seats[i] < 0) {
            for (int j = 0; j < OF_ONE_SEAT; j++) *x++ = 0;
            continue;
        }
        const Guess *guess = &reading->hands[seats[i]];
        const Clues *clues = &g->clues[seats[i]];
        float is_stuck = lacks(guess, fits), replies = expected(guess, fits);
        // OfSeat
        *x++ = 1.f / clues->count;
        *x++ = fminf(clues->count, 20) / 8;
        *x++ = clues->count == 1;
        *x++ = 1 - guess->lacks_colour[NO_COLOUR];
        *x++ = 1 - lacks(guess, OF_RANK[rank == FOUR ? FOUR : TWO]);
        *x++ = guess->lacks_colour[colour];
        *x++ = is_stuck;
        *x++ = is_stuck / clues->count;
        *x++ = clues->named == colour;
        *x++ = fminf(clues->left[colour], 2) / 2;
        *x++ = expected(guess, fits & reach) / (replies + 0.01f);
        *x++ = expected(guess, reach) / clues->count;
        *x++ = guess->lacks_colour[longest];
    }
}
