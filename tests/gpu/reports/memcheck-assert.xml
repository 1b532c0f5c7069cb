<?xml version="1.0" encoding="utf-8"?><ComputeSanitizerOutput>
<record><kind>Imprecise</kind><level>Error</level><who><threadIdx><x>0</x><y>0</y><z>0</z></threadIdx><blockIdx><x>0</x><y>0</y><z>0</z></blockIdx></who><what><exception>Warp assert</exception><pc>0x19a0</pc></what><where><func>__assertfail</func><pc>0x19a0</pc></where><deviceStack>
  <frame><func>__assertfail</func><pc>0x1930</pc></frame></deviceStack><hostStack><saveLocation>kernel launch time</saveLocation>
  <frame><func>cuLaunchKernel</func><pc>0x39fc14</pc><module>/usr/local/nvidia/lib64/libcuda.so.1</module></frame>
  <frame><func>libcudart_static_4d8b33a106dceb3c07a56e26de61f2d53bb62a68</func><pc>0x13563</pc><module>/course/./faults</module></frame>
  <frame><func>cudaLaunchKernel</func><pc>0x759b7</pc><module>/course/./faults</module></frame>
  <frame><func>__wrap___cudaLaunchKernel</func><path>/opt/clinic/share/kernel-clinic/gpu/call_log.cpp</path><line>145</line><pc>0xded3</pc><module>/course/./faults</module></frame>
  <frame><func>__cudaLaunchKernel_helper</func><path>/usr/local/cuda/bin/../targets/x86_64-linux/include/crt/device_functions.h</path><line>2963</line><pc>0x9d7d</pc><module>/course/./faults</module></frame>
  <frame><func>__device_stub__Z6insisti</func><path>/tmp/tmpxft_00000269_00000000-7_faults.cudafe1.stub.c</path><line>1</line><pc>0xb0f6</pc><module>/course/./faults</module></frame>
  <frame><func>insist</func><path>/course/faults.cu</path><line>25</line><pc>0xb16c</pc><module>/course/./faults</module></frame>
  <frame><func>main</func><path>/course/faults.cu</path><line>41</line><pc>0xa3da</pc><module>/course/./faults</module></frame>
  <frame><pc>0x2a1c9</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>__libc_start_main</func><pc>0x2a28a</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>_start</func><pc>0x9bf4</pc><module>/course/./faults</module></frame></hostStack></record>
<record><kind>Api</kind><what><text>Program hit cudaErrorAssert (error 710) due to &quot;device-side assert triggered&quot; on CUDA API call to cudaDeviceSynchronize.</text><api>cudaDeviceSynchronize</api><error>cudaErrorAssert</error><message>device-side assert triggered</message><result>710</result></what><hostStack><saveLocation>error</saveLocation>
  <frame><pc>0x4cb0c5</pc><module>/usr/local/nvidia/lib64/libcuda.so.1</module></frame>
  <frame><func>cudaDeviceSynchronize</func><pc>0x45a50</pc><module>/course/./faults</module></frame>
  <frame><func>__wrap_cudaDeviceSynchronize</func><path>/opt/clinic/share/kernel-clinic/gpu/call_log.cpp</path><line>134</line><pc>0xd537</pc><module>/course/./faults</module></frame>
  <frame><func>main</func><path>/course/faults.cu</path><line>42</line><pc>0xa3df</pc><module>/course/./faults</module></frame>
  <frame><pc>0x2a1c9</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>__libc_start_main</func><pc>0x2a28a</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>_start</func><pc>0x9bf4</pc><module>/course/./faults</module></frame></hostStack></record>
<record><kind>Api</kind><what><text>Program hit cudaErrorAssert (error 710) due to &quot;device-side assert triggered&quot; on CUDA API call to cudaFree.</text><api>cudaFree</api><error>cudaErrorAssert</error><message>device-side assert triggered</message><result>710</result></what><hostStack><saveLocation>error</saveLocation>
  <frame><pc>0x4cb0c5</pc><module>/usr/local/nvidia/lib64/libcuda.so.1</module></frame>
  <frame><func>cudaFree</func><pc>0x52972</pc><module>/course/./faults</module></frame>
  <frame><func>__wrap_cudaFree</func><path>/opt/clinic/share/kernel-clinic/gpu/call_log.cpp</path><line>112</line><pc>0xc5e8</pc><module>/course/./faults</module></frame>
  <frame><func>main</func><path>/course/faults.cu</path><line>43</line><pc>0xa40b</pc><module>/course/./faults</module></frame>
  <frame><pc>0x2a1c9</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>__libc_start_main</func><pc>0x2a28a</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>_start</func><pc>0x9bf4</pc><module>/course/./faults</module></frame></hostStack></record></ComputeSanitizerOutput>
