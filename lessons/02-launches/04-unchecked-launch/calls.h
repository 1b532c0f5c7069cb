// Compiled after the learner's file, so that the test can make two calls in one process.
bool threshold_after_a_refusal(unsigned char* pixels, int n, int blocks, int threads) {
    threshold(pixels, n, 1, 2048);
    return threshold(pixels, n, blocks, threads);
}
