<?xml version="1.0" encoding="utf-8"?><ComputeSanitizerOutput>
<record><kind>InitcheckApiError</kind><level>Error</level><what><text>Host API uninitialized memory access</text><accessAddress>140528519741440</accessAddress><accessSize>256</accessSize><errorAddress>140528519741440</errorAddress></what><hostStack><saveLocation>error</saveLocation>
  <frame><func>cuMemcpyDtoH_v2</func><pc>0x37ac0f</pc><module>/usr/local/nvidia/lib64/libcuda.so.1</module></frame>
  <frame><func>libcudart_static_e760a7280bc1af45ef561886abc194823c5edadb</func><pc>0x433f8</pc><module>/course/./faults</module></frame>
  <frame><func>libcudart_static_901c335edfe2e89188fa6b8fe3e2a2194ad05bff</func><pc>0x162c3</pc><module>/course/./faults</module></frame>
  <frame><func>cudaMemcpy</func><pc>0x6f92e</pc><module>/course/./faults</module></frame>
  <frame><func>__wrap_cudaMemcpy</func><path>/opt/clinic/share/kernel-clinic/gpu/call_log.cpp</path><line>115</line><pc>0xc87f</pc><module>/course/./faults</module></frame>
  <frame><func>main</func><path>/course/faults.cu</path><line>39</line><pc>0xa2a9</pc><module>/course/./faults</module></frame>
  <frame><pc>0x2a1c9</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>__libc_start_main</func><pc>0x2a28a</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>_start</func><pc>0x9bf4</pc><module>/course/./faults</module></frame></hostStack></record>
<record><kind>InitcheckApiError</kind><level>Error</level><what><text>Host API uninitialized memory access</text><accessAddress>140528519741440</accessAddress><accessSize>256</accessSize><errorAddress>140528519741472</errorAddress></what><hostStack><saveLocation>error</saveLocation>
  <frame><func>cuMemcpyDtoH_v2</func><pc>0x37ac0f</pc><module>/usr/local/nvidia/lib64/libcuda.so.1</module></frame>
  <frame><func>libcudart_static_e760a7280bc1af45ef561886abc194823c5edadb</func><pc>0x433f8</pc><module>/course/./faults</module></frame>
  <frame><func>libcudart_static_901c335edfe2e89188fa6b8fe3e2a2194ad05bff</func><pc>0x162c3</pc><module>/course/./faults</module></frame>
  <frame><func>cudaMemcpy</func><pc>0x6f92e</pc><module>/course/./faults</module></frame>
  <frame><func>__wrap_cudaMemcpy</func><path>/opt/clinic/share/kernel-clinic/gpu/call_log.cpp</path><line>115</line><pc>0xc87f</pc><module>/course/./faults</module></frame>
  <frame><func>main</func><path>/course/faults.cu</path><line>39</line><pc>0xa2a9</pc><module>/course/./faults</module></frame>
  <frame><pc>0x2a1c9</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>__libc_start_main</func><pc>0x2a28a</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>_start</func><pc>0x9bf4</pc><module>/course/./faults</module></frame></hostStack></record>
<record><kind>InitcheckApiError</kind><level>Error</level><what><text>Host API uninitialized memory access</text><accessAddress>140528519741440</accessAddress><accessSize>256</accessSize><errorAddress>140528519741504</errorAddress></what><hostStack><saveLocation>error</saveLocation>
  <frame><func>cuMemcpyDtoH_v2</func><pc>0x37ac0f</pc><module>/usr/local/nvidia/lib64/libcuda.so.1</module></frame>
  <frame><func>libcudart_static_e760a7280bc1af45ef561886abc194823c5edadb</func><pc>0x433f8</pc><module>/course/./faults</module></frame>
  <frame><func>libcudart_static_901c335edfe2e89188fa6b8fe3e2a2194ad05bff</func><pc>0x162c3</pc><module>/course/./faults</module></frame>
  <frame><func>cudaMemcpy</func><pc>0x6f92e</pc><module>/course/./faults</module></frame>
  <frame><func>__wrap_cudaMemcpy</func><path>/opt/clinic/share/kernel-clinic/gpu/call_log.cpp</path><line>115</line><pc>0xc87f</pc><module>/course/./faults</module></frame>
  <frame><func>main</func><path>/course/faults.cu</path><line>39</line><pc>0xa2a9</pc><module>/course/./faults</module></frame>
  <frame><pc>0x2a1c9</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>__libc_start_main</func><pc>0x2a28a</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>_start</func><pc>0x9bf4</pc><module>/course/./faults</module></frame></hostStack></record></ComputeSanitizerOutput>
