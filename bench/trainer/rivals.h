// The rivals that the networks train against. They follow bots/baselines.py and `normal`.

static int any_of(Cards cards) {
    for (int skip = below(size(cards)); skip--;) cards &= cards - 1;
    return first(cards);
}

static int longest_colour(Cards hand) {
    int best = below(4);
    for (int step = 1, start = best; step < 4; step++)
        if (size(hand & OF_COLOUR[(start + step) % 4]) > size(hand & OF_COLOUR[best]))
            best = (start + step) % 4;
    return best;
}

static Move baseline(const Game *g, int simple) {
    Cards cards = playable(g);
    if (is_bluff(g, first(OF_RANK[FOUR]))) cards &= ~OF_RANK[FOUR];
    if (!cards) return waiting(g);
    if (simple && cards & ~OF_COLOUR[NO_COLOUR]) cards &= ~OF_COLOUR[NO_COLOUR];
    int card = any_of(cards);
    if (COLOUR[card] != NO_COLOUR) return (Move){card, COLOUR[card]};
    return (Move){card,
                  simple && RANK[card] == FOUR ? longest_colour(g->hands[g->turn]) : below(4)};
}

// Draws or challenges. `doubt` is the chance of a challenge when a bluff is one chance in four.
static Move stuck(const Game *g, float doubt) {
    if (!g->challengeable) return waiting(g);
    float innocent = powf(0.75f, size(g->hands[after(g, g->turn, -1)]));
    float guilty = (1 - innocent) * 0.04f, odds = guilty / (guilty + innocent) * 4;
    return uniform() < odds * odds * doubt ? (Move){CHALLENGE} : waiting(g);
}

static Move normal(const Game *g, float doubt) {
    static const float WORTH[RANKS] = {[SKIP] = 0.3, 0, 0.3, -4, -5};
    static const float AS_A_HIT[RANKS] = {[SKIP] = 4, 4, 8, 0, 12};
    Move moves[MOST_MOVES], best = {0};
    int count = list_plays(g, moves);
    if (!count) return stuck(g, doubt);
    float danger = ldexpf(2, -size(g->hands[after(g, g->turn, 1)])), most = -99;
    for (int i = 0; i < count; i++) {
        int card = moves[i].card;
        Cards rest = g->hands[g->turn] & ~ONE(card);
        float score = WORTH[RANK[card]] + AS_A_HIT[RANK[card]] * danger - 2 * is_bluff(g, card) +
                      2.f * size(rest & OF_COLOUR[moves[i].colour]) / (size(rest) + !rest) +
                      uniform() / 1e3f;
        if (score > most) {
            most = score;
            best = moves[i];
        }
    }
    return best;
}
