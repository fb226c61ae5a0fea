// The network of bots/network.py, and its training step.

enum { WIDE = 64, NARROW = 32 };
enum { PREFERENCE, LOG_ODDS, OUTPUTS };

typedef struct {  // In the order in which bots/network.py reads it.
    float first[INPUTS][WIDE], first_bias[WIDE];
    float second[WIDE][NARROW], second_bias[NARROW];
    float last[NARROW][OUTPUTS], last_bias[OUTPUTS];
} Layers;
enum { WEIGHTS = sizeof(Layers) / sizeof(float) };
typedef union {
    Layers layers;
    _Alignas(64) float all[WEIGHTS];
} Network;

typedef struct {  // One move on its way through the network.
    float features[INPUTS], wide[WIDE], narrow[NARROW];
    float preference, chance;
    float odds;  // Of the learner picking this move.
} Option;

static Network network, gradient;

// Most signals are zero, and skipping them halves the time.
static inline int nonzero(const float *signals, int count, int *places) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        places[found] = i;
        found += signals[i] != 0;
    }
    return found;
}

// Adds a multiple of one row to another, sixteen numbers at a time.
static inline void add_row(float *to, const float *row, float times, int length) {
    typedef float Sixteen __attribute__((vector_size(64), may_alias));
    for (int i = 0; i < length / 16; i++) ((Sixteen *)to)[i] += times * ((const Sixteen *)row)[i];
}

static inline void layer(const float *in, int inputs, const float *weights, const float *bias,
                         float *out, int outputs) {
    int places[INPUTS + 1], count = nonzero(in, inputs, places);
    _Alignas(64) float sums[WIDE] = {0};
    for (int i = 0; i < count; i++)
        add_row(sums, weights + places[i] * outputs, in[places[i]], outputs);
    for (int o = 0; o < outputs; o++) out[o] = fmaxf(sums[o] + bias[o], 0);
}

static void judge(Option *option) {
    const Layers *net = &network.layers;
    layer(option->features, INPUTS, *net->first, net->first_bias, option->wide, WIDE);
    layer(option->wide, WIDE, *net->second, net->second_bias, option->narrow, NARROW);
    float preference = net->last_bias[PREFERENCE], log_odds = net->last_bias[LOG_ODDS];
    for (int i = 0; i < NARROW; i++) {
        preference += option->narrow[i] * net->last[i][PREFERENCE];
        log_odds += option->narrow[i] * net->last[i][LOG_ODDS];
    }
    option->preference = preference;
    option->chance = 1 / (1 + expf(-log_odds));
}

// Adds to `gradient` what would raise the two outputs by these amounts.
static void backpropagate(const Option *option, float preference, float log_odds) {
    const Layers *net = &network.layers;
    Layers *sum = &gradient.layers;
    _Alignas(64) float narrow[NARROW], wide[WIDE] = {0};
    int places[INPUTS + 1];
    sum->last_bias[LOG_ODDS] += log_odds;
    for (int i = 0; i < NARROW; i++) {
        sum->last[i][PREFERENCE] += preference * option->narrow[i];
        sum->last[i][LOG_ODDS] += log_odds * option->narrow[i];
        narrow[i] = (option->narrow[i] > 0) *
                    (preference * net->last[i][PREFERENCE] + log_odds * net->last[i][LOG_ODDS]);
        sum->second_bias[i] += narrow[i];
    }
    for (int n = nonzero(option->wide, WIDE, places); n--;) {
        int i = places[n];
        for (int o = 0; o < NARROW; o++) wide[i] += narrow[o] * net->second[i][o];
        add_row(sum->second[i], narrow, option->wide[i], NARROW);
    }
    add_row(sum->first_bias, wide, 1, WIDE);
    for (int n = nonzero(option->features, INPUTS, places); n--;)
        add_row(sum->first[places[n]], wide, option->features[places[n]], WIDE);
}

// Adam, with weight decay.
static void update_weights(float rate) {
    static float mean[WEIGHTS], square[WEIGHTS];
    for (int i = 0; i < WEIGHTS; i++) {
        float slope = gradient.all[i];
        mean[i] += 0.1f * (slope - mean[i]);
        square[i] += 0.005f * (slope * slope - square[i]);
        network.all[i] += rate * (mean[i] / (sqrtf(square[i]) + 1e-4f) - 0.01f * network.all[i]);
        gradient.all[i] = 0;
    }
}
