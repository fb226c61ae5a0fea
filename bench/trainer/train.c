// Trains one of `hard`'s networks. bench/tune_bots.py builds it and runs it.
//
//   train TABLE HANDS   plays that many hands, and prints the weights
//   train TABLE 0       plays a few hands, and prints each move with its features
//
// The method is actor-critic. The learner picks among its moves by a softmax of their preferences.
// The chance of winning is fitted by TD(lambda), and a move's preference is raised by how much
// better its chance is than the average of the moves on offer.

#include "game.h"
#include "features.h"
#include "network.h"
#include "rivals.h"

enum { BATCH = 128, MOST_TURNS = 1000, MOST_OPTIONS = 8000 };  // A longer hand is thrown away.
static const float RATE = 0.002, LAMBDA = 0.5, POLICY_WEIGHT = 3, ENTROPY = 0.003;
static const float EXPLORATION = 0.02;  // So that the chances of poor moves are learned too.
// How readily `normal` and the learner challenge a +4: see `stuck`.
static const float DOUBT = 0.5, LEARNERS_DOUBT = 0.05;

typedef enum { RANDOM, SIMPLE, NORMAL, ITSELF } Rival;
typedef struct {
    int seat, count, picked, explored;
    Option *options;
    float chance;
} Turn;

static Option options[MOST_OPTIONS + MOST_MOVES];
static Turn turns[MOST_TURNS];
static int option_count, turn_count, tracing;

static void print_card(int card) { printf(" %c%d", "RYGBW"[COLOUR[card]], RANK[card]); }

static void print_move(Move move) {
    if (move.card < 0) {
        printf(move.card == DRAW ? " draw" : move.card == PASS ? " pass" : " challenge");
        return;
    }
    printf(" play");
    print_card(move.card);
    if (RANK[move.card] >= WILD) printf(" %c", "RYGB"[move.colour]);
}

// Picks a move by the network's odds, and keeps the turn for `learn`.
static Move learner(const Game *g) {
    Move moves[MOST_MOVES];
    int count = list_plays(g, moves);
    if (!count && g->pending) return stuck(g, LEARNERS_DOUBT);
    if (count && size(g->hands[g->turn]) == 1) return moves[0];
    // With free choice the learner falls into drawing for ever, so it waits only to save a wild.
    int only_wilds = !(playable(g) & ~OF_COLOUR[NO_COLOUR]),
        dry = g->pile_size + size(g->discards) <= DRY;
    if (!count || (only_wilds && !g->pending && !dry)) moves[count++] = waiting(g);

    static Reading reading;
    read_hands(g, &reading);
    Turn *turn = &turns[turn_count++];
    *turn = (Turn){g->turn, count, .options = options + option_count};
    option_count += count;
    float best = -1e9, total = 0, luck = uniform();
    for (int i = 0; i < count; i++) {
        describe(g, &reading, moves[i], turn->options[i].features);
        judge(&turn->options[i]);
        best = fmaxf(best, turn->options[i].preference);
        if (tracing) {
            printf("option");
            print_move(moves[i]);
            printf(" :");
            for (int j = 0; j < INPUTS; j++) printf(" %g", turn->options[i].features[j]);
            printf("\n");
        }
    }
    for (int i = 0; i < count; i++)
        total += turn->options[i].odds = expf(fmaxf(turn->options[i].preference - best, -20));
    for (int i = 0; i < count; i++) {
        Option *option = &turn->options[i];
        option->odds /= total;
        turn->chance += option->odds * option->chance;
        if (luck >= 0) {
            turn->picked = i;
            luck -= option->odds;
        }
    }
    if (uniform() < EXPLORATION) {
        turn->picked = below(count);
        turn->explored = 1;
    }
    return moves[turn->picked];
}

// Goes back through the hand. `result` is each seat's lambda-return from the turn in hand onwards.
static void learn(const Game *g, float entropy) {
    float result[SEATS];
    for (int seat = 0; seat < g->rules.players; seat++)
        result[seat] = g->winner == seat || g->winner == partner(g, seat);
    while (turn_count--) {
        const Turn *turn = &turns[turn_count];
        float surprise = result[turn->seat] - turn->options[turn->picked].chance, mean = 0;
        for (int i = 0; i < turn->count; i++)
            mean += turn->options[i].odds * turn->options[i].preference;
        for (int i = 0; i < turn->count; i++) {
            const Option *option = &turn->options[i];
            int picked = i == turn->picked;
            float push = option->odds *
                         (option->chance - turn->chance - entropy * (option->preference - mean));
            if (!turn->explored) push += (picked - option->odds) * surprise;
            if (picked || fabsf(push) > 2e-4f)
                backpropagate(option, POLICY_WEIGHT * push, picked * surprise);
        }
        result[turn->seat] = turn->chance + LAMBDA * surprise;
    }
}

// Mostly the usual table, and now and then one with more seats or with stacking.
static Rules pick_rules(const char *table) {
    int teams = !strcmp(table, "teams"), classic = teams ? below(3) > 0 : table[0] == 'c';
    int players = strstr(table, "two") ? 2 : 4;
    if (players == 4 && below(8) == 0)
        players = teams ? (classic ? 6 + 2 * below(3) : 4) : (classic ? 3 + below(8) : 3);
    return (Rules){classic, !classic || below(12) == 0, teams, players};
}

// Only `normal` challenges, which keeps bluffing in check.
static Rival pick_rival(Rules rules) {
    int pick = below(20);
    if (rules.teams) return pick < 3 ? ITSELF : pick < 8 ? SIMPLE : NORMAL;
    return pick < 12 ? RANDOM : pick < 14 ? SIMPLE : NORMAL;
}

// Returns whether the learner won.
static int play_hand(const char *table, float entropy) {
    static Game game;
    Game *g = &game;
    int order[DECK];
    Rules rules = pick_rules(table);
    Rival rival = pick_rival(rules);
    int seat = below(rules.players);
    deal(g, rules, tracing ? order : 0);
    if (tracing) {
        printf("deal %s %d%s%s :", rules.classic ? "classic" : "pear", rules.players,
               rules.stacking ? " stacking" : "", rules.teams ? " teams" : "");
        for (int i = size(g->deck); i--;) print_card(order[i]);
        printf("\n");
    }
    option_count = turn_count = 0;
    for (int moves = 0; g->winner < 0; moves++) {
        if (moves == MOST_TURNS || option_count > MOST_OPTIONS || (tracing && g->reshuffled))
            return 0;
        int learns = rival == ITSELF || g->turn == seat || g->turn == partner(g, seat);
        Move move = learns            ? learner(g)
                    : rival == NORMAL ? normal(g, DOUBT)
                                      : baseline(g, rival == SIMPLE);
        if (tracing) {
            printf("move");
            print_move(move);
            printf("\n");
        }
        apply(g, move);
    }
    learn(g, entropy);
    return g->winner == seat || g->winner == partner(g, seat);
}

int main(int count, char **arguments) {
    if (count != 3) {
        fprintf(stderr, "usage: train TABLE HANDS\n");
        return 2;
    }
    const char *table = arguments[1];
    long hands = atol(arguments[2]), won = 0;
    make_cards();
    for (int i = 0; i < WEIGHTS; i++) network.all[i] = (uniform() - 0.5f) * 0.3f;
    if ((tracing = !hands)) {
        for (int hand = 0; hand < 12; hand++) play_hand(table, 0);
        return 0;
    }
    for (long hand = 1; hand <= hands; hand++) {
        float left = 1 - (float)hand / hands, warm_up = fminf(1, hand / (200.f * BATCH));
        won += play_hand(table, ENTROPY * (left + 0.1f));
        if (hand % BATCH == 0) update_weights(RATE * (left + 0.01f) * warm_up);
        if (hands >= 10 && hand % (hands / 10) == 0) {
            fprintf(stderr, "%s: %ld hands, winning %.1f%%\n", table, hand, 1000. * won / hands);
            won = 0;
        }
    }
    for (int i = 0; i < WEIGHTS; i++) printf("%.6f\n", network.all[i]);
}
