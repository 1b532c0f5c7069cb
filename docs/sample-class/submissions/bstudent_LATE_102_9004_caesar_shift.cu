__global__ void rotate(char* text, int length, int places) {
    const int at = blockIdx.x * blockDim.x + threadIdx.x;
    if (at >= length || text[at] < 'a' || text[at] > 'z') return;
    text[at] = 'a' + (text[at] - 'a' + places) % 26;
}

void caesar_shift(char* text, int length, int places) {
    char* letters;
    cudaMalloc(&letters, length);
    cudaMemcpy(letters, text, length, cudaMemcpyHostToDevice);
    rotate<<<length / 64 + 1, 64>>>(letters, length, places);
    cudaMemcpy(text, letters, length, cudaMemcpyDeviceToHost);
    cudaFree(letters);
}
