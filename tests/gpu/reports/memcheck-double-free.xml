<?xml version="1.0" encoding="utf-8"?><ComputeSanitizerOutput>
<record><kind>Api</kind><what><text>Program hit cudaErrorInvalidValue (error 1) due to &quot;invalid argument&quot; on CUDA API call to cudaFree.</text><api>cudaFree</api><error>cudaErrorInvalidValue</error><message>invalid argument</message><result>1</result></what><hostStack><saveLocation>error</saveLocation>
  <frame><pc>0x4cb0c5</pc><module>/usr/local/nvidia/lib64/libcuda.so.1</module></frame>
  <frame><func>cudaFree</func><pc>0x52972</pc><module>/course/./faults</module></frame>
  <frame><func>__wrap_cudaFree</func><path>/opt/clinic/share/kernel-clinic/gpu/call_log.cpp</path><line>112</line><pc>0xc5e8</pc><module>/course/./faults</module></frame>
  <frame><func>main</func><path>/course/faults.cu</path><line>44</line><pc>0xa437</pc><module>/course/./faults</module></frame>
  <frame><pc>0x2a1c9</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>__libc_start_main</func><pc>0x2a28a</pc><module>/lib/x86_64-linux-gnu/libc.so.6</module></frame>
  <frame><func>_start</func><pc>0x9bf4</pc><module>/course/./faults</module></frame></hostStack></record></ComputeSanitizerOutput>
