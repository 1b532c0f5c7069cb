# An ordinary course Makefile. With no GPU: make NVCC=clinic-nvcc test
NVCC      = nvcc
NVCCFLAGS = -O2 -lineinfo -gencode arch=compute_80,code=sm_80 -Xcompiler -Wall,-Wextra -Iinclude $(EXTRA)
OBJECTS   = main.o histogram.o bins.o reference.o

histogram: $(OBJECTS)
	$(NVCC) $(NVCCFLAGS) $^ -L/usr/local/cuda/lib64 -lcudart -lm -o $@

%.o: %.cu
	$(NVCC) $(NVCCFLAGS) -MMD -MP -dc $< -o $@

%.o: %.cpp
	$(NVCC) $(NVCCFLAGS) -MMD -MP -c $< -o $@

%.o: %.c
	$(NVCC) $(NVCCFLAGS) -MMD -MP -c $< -o $@

test: histogram
	./histogram

clean:
	rm -f histogram *.o *.d

.PHONY: test clean
-include $(OBJECTS:.o=.d)
