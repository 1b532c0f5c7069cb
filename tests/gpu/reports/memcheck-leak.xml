<?xml version="1.0" encoding="utf-8"?><ComputeSanitizerOutput>
<record><kind>Leak</kind><what><text>Leaked 256 bytes</text><address>0x7f7af0800000</address><size>256</size><type>generic</type></what><hostStack><saveLocation>allocation time</saveLocation>
  <frame><func>cuMemAlloc_v2</func><pc>0x32b99f</pc><module>/usr/local/nvidia/lib64/libcuda.so.1</module></frame>
  <frame><func>libcudart_static_5382377d5c772c9d197c0cda9fd9742ee6ad893c</func><pc>0x42ddd</pc><module>/course/./faults</module></frame>
  <frame><func>libcudart_static_f74e2f2bcf2cf49bd1a61332e1d15bd1e748f9cf</func><pc>0x14432</pc><module>/course/./faults</module></frame>
  <frame><func>cudaMalloc</func><pc>0x52056</pc><module>/course/./faults</module></frame>
  <frame><func>__wrap_cudaMalloc</func><path>/opt/clinic/share/kernel-clinic/gpu/call_log.cpp</path><line>105</line><pc>0xbf80</pc><module>/course/./faults</module></frame>
  <frame><func>cudaError cudaMalloc&lt;int&gt;</func><path>/usr/local/cuda/bin/../targets/x86_64-linux/include/cuda_runtime.h</path><line>879</line><pc>0xb382</pc><module>/course/./faults</module></frame>
  <frame><func>main</func><path>/course/faults.cu</path><line>31</line><pc>0x9e3b</pc><module>/course/./faults</module></frame>
  <frame><pc>0x2a1c9</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>__libc_start_main</func><pc>0x2a28a</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>_start</func><pc>0x9bf4</pc><module>/course/./faults</module></frame></hostStack></record></ComputeSanitizerOutput>
