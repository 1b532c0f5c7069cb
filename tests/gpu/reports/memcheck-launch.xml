<?xml version="1.0" encoding="utf-8"?><ComputeSanitizerOutput>
<record><kind>Api</kind><what><text>Program hit cudaErrorInvalidValue (error 1) due to &quot;invalid argument&quot; on CUDA API call to cudaLaunchKernel.</text><api>cudaLaunchKernel</api><error>cudaErrorInvalidValue</error><message>invalid argument</message><result>1</result></what><hostStack><saveLocation>error</saveLocation>
  <frame><pc>0x4cb0c5</pc><module>/usr/local/nvidia/lib64/libcuda.so.1</module></frame>
  <frame><func>cudaLaunchKernel</func><pc>0x759fa</pc><module>/course/./faults</module></frame>
  <frame><func>__wrap___cudaLaunchKernel</func><path>/opt/clinic/share/kernel-clinic/gpu/call_log.cpp</path><line>145</line><pc>0xded3</pc><module>/course/./faults</module></frame>
  <frame><func>__cudaLaunchKernel_helper</func><path>/usr/local/cuda/bin/../targets/x86_64-linux/include/crt/device_functions.h</path><line>2963</line><pc>0x9d7d</pc><module>/course/./faults</module></frame>
  <frame><func>__device_stub__Z14write_past_endPi</func><path>/tmp/tmpxft_00000269_00000000-7_faults.cudafe1.stub.c</path><line>18</line><pc>0xa750</pc><module>/course/./faults</module></frame>
  <frame><func>write_past_end</func><path>/course/faults.cu</path><line>5</line><pc>0xa7c9</pc><module>/course/./faults</module></frame>
  <frame><func>main</func><path>/course/faults.cu</path><line>35</line><pc>0xa0d9</pc><module>/course/./faults</module></frame>
  <frame><pc>0x2a1c9</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>__libc_start_main</func><pc>0x2a28a</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>_start</func><pc>0x9bf4</pc><module>/course/./faults</module></frame></hostStack></record></ComputeSanitizerOutput>
