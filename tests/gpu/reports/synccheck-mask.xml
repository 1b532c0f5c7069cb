<?xml version="1.0" encoding="utf-8"?><ComputeSanitizerOutput>
<record><kind>Synccheck</kind><who><threadIdx><x>0</x><y>0</y><z>0</z></threadIdx><blockIdx><x>0</x><y>0</y><z>0</z></blockIdx></who><what><text>Barrier error</text><type>Invalid arguments</type></what><where><func>__syncwarp</func><path>/usr/local/cuda/targets/x86_64-linux/include/sm_30_intrinsics.hpp</path><line>110</line><pc>0x50</pc></where><deviceStack>
  <frame><func>sync_outside_mask</func><path>/course/faults.cu</path><line>22</line><pc>0x40</pc></frame></deviceStack><hostStack><saveLocation>kernel launch time</saveLocation>
  <frame><func>cuLaunchKernel</func><pc>0x39fc14</pc><module>/usr/local/nvidia/lib64/libcuda.so.1</module></frame>
  <frame><func>libcudart_static_4d8b33a106dceb3c07a56e26de61f2d53bb62a68</func><pc>0x13563</pc><module>/course/./faults</module></frame>
  <frame><func>cudaLaunchKernel</func><pc>0x759b7</pc><module>/course/./faults</module></frame>
  <frame><func>__wrap___cudaLaunchKernel</func><path>/opt/clinic/share/kernel-clinic/gpu/call_log.cpp</path><line>145</line><pc>0xded3</pc><module>/course/./faults</module></frame>
  <frame><func>__cudaLaunchKernel_helper</func><path>/usr/local/cuda/bin/../targets/x86_64-linux/include/crt/device_functions.h</path><line>2963</line><pc>0x9d7d</pc><module>/course/./faults</module></frame>
  <frame><func>__device_stub__Z17sync_outside_maskv</func><path>/tmp/tmpxft_00000269_00000000-7_faults.cudafe1.stub.c</path><line>1</line><pc>0xaee1</pc><module>/course/./faults</module></frame>
  <frame><func>sync_outside_mask</func><path>/course/faults.cu</path><line>21</line><pc>0xaf81</pc><module>/course/./faults</module></frame>
  <frame><func>main</func><path>/course/faults.cu</path><line>40</line><pc>0xa33f</pc><module>/course/./faults</module></frame>
  <frame><pc>0x2a1c9</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>__libc_start_main</func><pc>0x2a28a</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>_start</func><pc>0x9bf4</pc><module>/course/./faults</module></frame></hostStack></record>
<record><kind>Synccheck</kind><who><threadIdx><x>1</x><y>0</y><z>0</z></threadIdx><blockIdx><x>0</x><y>0</y><z>0</z></blockIdx></who><what><text>Barrier error</text><type>Invalid arguments</type></what><where><func>__syncwarp</func><path>/usr/local/cuda/targets/x86_64-linux/include/sm_30_intrinsics.hpp</path><line>110</line><pc>0x50</pc></where><deviceStack>
  <frame><func>sync_outside_mask</func><path>/course/faults.cu</path><line>22</line><pc>0x40</pc></frame></deviceStack><hostStack><saveLocation>kernel launch time</saveLocation>
  <frame><func>cuLaunchKernel</func><pc>0x39fc14</pc><module>/usr/local/nvidia/lib64/libcuda.so.1</module></frame>
  <frame><func>libcudart_static_4d8b33a106dceb3c07a56e26de61f2d53bb62a68</func><pc>0x13563</pc><module>/course/./faults</module></frame>
  <frame><func>cudaLaunchKernel</func><pc>0x759b7</pc><module>/course/./faults</module></frame>
  <frame><func>__wrap___cudaLaunchKernel</func><path>/opt/clinic/share/kernel-clinic/gpu/call_log.cpp</path><line>145</line><pc>0xded3</pc><module>/course/./faults</module></frame>
  <frame><func>__cudaLaunchKernel_helper</func><path>/usr/local/cuda/bin/../targets/x86_64-linux/include/crt/device_functions.h</path><line>2963</line><pc>0x9d7d</pc><module>/course/./faults</module></frame>
  <frame><func>__device_stub__Z17sync_outside_maskv</func><path>/tmp/tmpxft_00000269_00000000-7_faults.cudafe1.stub.c</path><line>1</line><pc>0xaee1</pc><module>/course/./faults</module></frame>
  <frame><func>sync_outside_mask</func><path>/course/faults.cu</path><line>21</line><pc>0xaf81</pc><module>/course/./faults</module></frame>
  <frame><func>main</func><path>/course/faults.cu</path><line>40</line><pc>0xa33f</pc><module>/course/./faults</module></frame>
  <frame><pc>0x2a1c9</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>__libc_start_main</func><pc>0x2a28a</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>_start</func><pc>0x9bf4</pc><module>/course/./faults</module></frame></hostStack></record>
<record><kind>Synccheck</kind><who><threadIdx><x>2</x><y>0</y><z>0</z></threadIdx><blockIdx><x>0</x><y>0</y><z>0</z></blockIdx></who><what><text>Barrier error</text><type>Invalid arguments</type></what><where><func>__syncwarp</func><path>/usr/local/cuda/targets/x86_64-linux/include/sm_30_intrinsics.hpp</path><line>110</line><pc>0x50</pc></where><deviceStack>
  <frame><func>sync_outside_mask</func><path>/course/faults.cu</path><line>22</line><pc>0x40</pc></frame></deviceStack><hostStack><saveLocation>kernel launch time</saveLocation>
  <frame><func>cuLaunchKernel</func><pc>0x39fc14</pc><module>/usr/local/nvidia/lib64/libcuda.so.1</module></frame>
  <frame><func>libcudart_static_4d8b33a106dceb3c07a56e26de61f2d53bb62a68</func><pc>0x13563</pc><module>/course/./faults</module></frame>
  <frame><func>cudaLaunchKernel</func><pc>0x759b7</pc><module>/course/./faults</module></frame>
  <frame><func>__wrap___cudaLaunchKernel</func><path>/opt/clinic/share/kernel-clinic/gpu/call_log.cpp</path><line>145</line><pc>0xded3</pc><module>/course/./faults</module></frame>
  <frame><func>__cudaLaunchKernel_helper</func><path>/usr/local/cuda/bin/../targets/x86_64-linux/include/crt/device_functions.h</path><line>2963</line><pc>0x9d7d</pc><module>/course/./faults</module></frame>
  <frame><func>__device_stub__Z17sync_outside_maskv</func><path>/tmp/tmpxft_00000269_00000000-7_faults.cudafe1.stub.c</path><line>1</line><pc>0xaee1</pc><module>/course/./faults</module></frame>
  <frame><func>sync_outside_mask</func><path>/course/faults.cu</path><line>21</line><pc>0xaf81</pc><module>/course/./faults</module></frame>
  <frame><func>main</func><path>/course/faults.cu</path><line>40</line><pc>0xa33f</pc><module>/course/./faults</module></frame>
  <frame><pc>0x2a1c9</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>__libc_start_main</func><pc>0x2a28a</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>_start</func><pc>0x9bf4</pc><module>/course/./faults</module></frame></hostStack></record></ComputeSanitizerOutput>
