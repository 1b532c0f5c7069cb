// The runtime calls that we lack, and whose arguments a program can spell.
#pragma once

#include "clinic_cuda/api/runtime_types.h"
#include "clinic_cuda/base/lacking.h"

#define LACKS(name) CLINIC_LACKING(cudaError_t, cuda##name)
// clang-format off
LACKS(ArrayGetMemoryRequirements) LACKS(ArrayGetPlane) LACKS(DeviceFlushGPUDirectRDMAWrites) LACKS(DeviceGetByPCIBusId)
LACKS(DeviceGetPCIBusId) LACKS(DeviceGetTexture1DLinearMaxWidth) LACKS(DeviceSetGraphMemAttribute) LACKS(FuncGetName)
LACKS(FuncGetParamInfo) LACKS(GetFuncBySymbol) LACKS(GetKernel) LACKS(GetTextureObjectResourceViewDesc)
LACKS(GraphAddEventRecordNode) LACKS(GraphAddEventWaitNode) LACKS(GraphAddMemcpyNodeFromSymbol)
LACKS(GraphAddMemcpyNodeToSymbol) LACKS(GraphAddNode) LACKS(GraphChildGraphNodeGetGraph)
LACKS(GraphConditionalHandleCreate) LACKS(GraphDebugDotPrint) LACKS(GraphEventRecordNodeGetEvent)
LACKS(GraphEventRecordNodeSetEvent) LACKS(GraphEventWaitNodeGetEvent) LACKS(GraphEventWaitNodeSetEvent)
LACKS(GraphExecChildGraphNodeSetParams) LACKS(GraphExecEventRecordNodeSetEvent) LACKS(GraphExecEventWaitNodeSetEvent)
LACKS(GraphExecGetFlags) LACKS(GraphExecHostNodeSetParams) LACKS(GraphExecMemcpyNodeSetParams)
LACKS(GraphExecMemcpyNodeSetParams1D) LACKS(GraphExecMemcpyNodeSetParamsFromSymbol)
LACKS(GraphExecMemcpyNodeSetParamsToSymbol) LACKS(GraphExecMemsetNodeSetParams) LACKS(GraphExecNodeSetParams)
LACKS(GraphHostNodeGetParams) LACKS(GraphHostNodeSetParams) LACKS(GraphInstantiateWithParams)
LACKS(GraphKernelNodeCopyAttributes) LACKS(GraphKernelNodeGetAttribute) LACKS(GraphKernelNodeSetAttribute)
LACKS(GraphMemcpyNodeGetParams) LACKS(GraphMemcpyNodeSetParams) LACKS(GraphMemcpyNodeSetParams1D)
LACKS(GraphMemcpyNodeSetParamsFromSymbol) LACKS(GraphMemcpyNodeSetParamsToSymbol) LACKS(GraphMemsetNodeGetParams)
LACKS(GraphMemsetNodeSetParams) LACKS(GraphNodeFindInClone) LACKS(GraphNodeGetEnabled) LACKS(GraphNodeSetEnabled)
LACKS(GraphNodeSetParams) LACKS(KernelSetAttributeForDevice) LACKS(MemDiscardAndPrefetchBatchAsync)
LACKS(MemDiscardBatchAsync) LACKS(MemGetDefaultMemPool) LACKS(MemGetMemPool) LACKS(MemPoolExportPointer)
LACKS(MemPoolExportToShareableHandle) LACKS(MemPoolImportFromShareableHandle) LACKS(MemPoolImportPointer)
LACKS(MemPrefetchBatchAsync) LACKS(MemRangeGetAttributes) LACKS(MemSetMemPool) LACKS(Memcpy3DBatchAsync)
LACKS(Memcpy3DPeer) LACKS(Memcpy3DPeerAsync) LACKS(MemcpyArrayToArray) LACKS(MemcpyBatchAsync)
LACKS(OccupancyAvailableDynamicSMemPerBlock) LACKS(OccupancyMaxActiveClusters) LACKS(OccupancyMaxPotentialClusterSize)
LACKS(SetValidDevices) LACKS(StreamBeginCaptureToGraph) LACKS(StreamGetCaptureInfo)
LACKS(StreamUpdateCaptureDependencies)
// clang-format on
#undef LACKS
