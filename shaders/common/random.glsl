// Wellons' lowbias32.
uint hash(uint x) {
    x = (x ^ (x >> 16U)) * 0x7feb352dU;
    x = (x ^ (x >> 15U)) * 0x846ca68bU;
    return x ^ (x >> 16U);
}

// An Owen scramble of a number whose digits are in reverse (Laine and Karras 2011, with Burley's 2020 constants).
uint scramble(uint x, uint seed) {
    x += seed;
    x ^= x * 0x6c50b47cU;
    x ^= x * 0xb82f1e52U;
    x ^= x * 0xc7afe638U;
    return x ^ (x * 0x8d22f6e6U);
}

// The digits, in reverse, of Sobol's second dimension, whose matrix is Pascal's triangle modulo 2.
uint sobolSecond(uint index) {
    index ^= (index & 0xaaaaaaaaU) >> 1U;
    index ^= (index & 0xccccccccU) >> 2U;
    index ^= (index & 0xf0f0f0f0U) >> 4U;
    index ^= (index & 0xff00ff00U) >> 8U;
    return index ^ (index >> 16U);
}

// Owen-scrambled Sobol points, shuffled anew for each pair of dimensions (Burley 2020).
struct Sequence {
    uint reversedIndex;
    uint seed;
};

Sequence makeSequence(uint index, uint seed) {
    return Sequence(bitfieldReverse(index), hash(seed));
}

// Each call takes the next two dimensions, in [0, 1).
vec2 draw(inout Sequence sequence) {
    sequence.seed = hash(sequence.seed + 0x9e3779b9U);
    uint index = bitfieldReverse(scramble(sequence.reversedIndex, sequence.seed));
    uvec2 digits =
        uvec2(scramble(index, hash(sequence.seed ^ 1U)), scramble(sobolSecond(index), hash(sequence.seed ^ 2U)));
    return vec2(ivec2(bitfieldReverse(digits) >> 8U)) / 16777216.0;
}

// Uses `u` to pass a test of this chance, and stretches what is left of it over [0, 1) to be used again.
bool choose(inout float u, float chance) {
    bool chosen = u < chance;
    u = min((chosen ? u : u - chance) / max(chosen ? chance : 1.0 - chance, 1e-20), 0.99999994);
    return chosen;
}
