// The calls of cuBLAS and cuBLASLt that we lack. Part of <cublas_v2.h>.
#pragma once

#include "clinic_cuda/base/lacking.h"

#define LACKS(name) CLINIC_LACKING(cublasStatus_t, cublas##name)
// clang-format off
LACKS(AsumEx) LACKS(AxpyEx) LACKS(Cdgmm) LACKS(Cdotc) LACKS(Cdotu) LACKS(Cgbmv) LACKS(Cgeam) LACKS(CgelsBatched)
LACKS(Cgemm3m) LACKS(Cgemm3mBatched) LACKS(Cgemm3mEx) LACKS(Cgemm3mStridedBatched) LACKS(CgemmBatched) LACKS(CgemmEx)
LACKS(CgemvBatched) LACKS(CgemvStridedBatched) LACKS(CgeqrfBatched) LACKS(Cgerc) LACKS(Cgeru) LACKS(CgetrfBatched)
LACKS(CgetriBatched) LACKS(CgetrsBatched) LACKS(Chbmv) LACKS(Chemm) LACKS(Chemv) LACKS(Cher) LACKS(Cher2) LACKS(Cher2k)
LACKS(Cherk) LACKS(Cherk3mEx) LACKS(CherkEx) LACKS(Cherkx) LACKS(Chpmv) LACKS(Chpr) LACKS(Chpr2) LACKS(CmatinvBatched)
LACKS(CopyEx) LACKS(Crot) LACKS(Crotg) LACKS(Csrot) LACKS(Csscal) LACKS(Csymm) LACKS(Csymv) LACKS(Csyr) LACKS(Csyr2)
LACKS(Csyr2k) LACKS(Csyrk) LACKS(Csyrk3mEx) LACKS(CsyrkEx) LACKS(Csyrkx) LACKS(Ctbmv) LACKS(Ctbsv) LACKS(Ctpmv)
LACKS(Ctpsv) LACKS(Ctpttr) LACKS(Ctrmm) LACKS(Ctrmv) LACKS(Ctrsm) LACKS(CtrsmBatched) LACKS(Ctrsv) LACKS(Ctrttp)
LACKS(Ddgmm) LACKS(Dgbmv) LACKS(DgelsBatched) LACKS(DgemmGroupedBatched) LACKS(DgemvBatched) LACKS(DgemvStridedBatched)
LACKS(DgeqrfBatched) LACKS(DgetrfBatched) LACKS(DgetriBatched) LACKS(DgetrsBatched) LACKS(DmatinvBatched) LACKS(DotEx)
LACKS(DotcEx) LACKS(Drotg) LACKS(Drotm) LACKS(Drotmg) LACKS(Dsbmv) LACKS(Dspmv) LACKS(Dspr) LACKS(Dspr2) LACKS(Dsyr)
LACKS(Dsyr2) LACKS(Dsyr2k) LACKS(Dsyrkx) LACKS(Dtbmv) LACKS(Dtbsv) LACKS(Dtpmv) LACKS(Dtpsv) LACKS(Dtpttr) LACKS(Dtrmm)
LACKS(Dtrmv) LACKS(DtrsmBatched) LACKS(Dtrttp) LACKS(Dzasum) LACKS(Dznrm2) LACKS(GemmGroupedBatchedEx)
LACKS(GetAtomicsMode) LACKS(GetProperty) LACKS(GetSmCountTarget) LACKS(HSHgemvBatched) LACKS(HSHgemvStridedBatched)
LACKS(HSSgemvBatched) LACKS(HSSgemvStridedBatched) LACKS(IamaxEx) LACKS(IaminEx) LACKS(Icamax) LACKS(Icamin)
LACKS(Izamax) LACKS(Izamin) LACKS(LtGetProperty) LACKS(LtHeuristicsCacheGetCapacity) LACKS(LtHeuristicsCacheSetCapacity)
LACKS(LtMatmulAlgoCapGetAttribute) LACKS(LtMatmulAlgoCheck) LACKS(LtMatmulAlgoConfigGetAttribute)
LACKS(LtMatmulAlgoConfigSetAttribute) LACKS(LtMatmulAlgoGetIds) LACKS(LtMatmulAlgoInit) LACKS(LtMatrixTransform)
LACKS(LtMatrixTransformDescCreate) LACKS(LtMatrixTransformDescDestroy) LACKS(LtMatrixTransformDescGetAttribute)
LACKS(LtMatrixTransformDescSetAttribute) LACKS(Nrm2Ex) LACKS(RotEx) LACKS(RotgEx) LACKS(RotmEx) LACKS(RotmgEx)
LACKS(ScalEx) LACKS(Scasum) LACKS(Scnrm2) LACKS(Sdgmm) LACKS(SetSmCountTarget) LACKS(Sgbmv) LACKS(SgelsBatched)
LACKS(SgemmGroupedBatched) LACKS(SgemvBatched) LACKS(SgemvStridedBatched) LACKS(SgeqrfBatched) LACKS(SgetrfBatched)
LACKS(SgetriBatched) LACKS(SgetrsBatched) LACKS(SmatinvBatched) LACKS(Srotg) LACKS(Srotm) LACKS(Srotmg) LACKS(Ssbmv)
LACKS(Sspmv) LACKS(Sspr) LACKS(Sspr2) LACKS(Ssyr) LACKS(Ssyr2) LACKS(Ssyr2k) LACKS(Ssyrkx) LACKS(Stbmv) LACKS(Stbsv)
LACKS(Stpmv) LACKS(Stpsv) LACKS(Stpttr) LACKS(Strmm) LACKS(Strmv) LACKS(StrsmBatched) LACKS(Strttp) LACKS(SwapEx)
LACKS(TSSgemvBatched) LACKS(TSSgemvStridedBatched) LACKS(TSTgemvBatched) LACKS(TSTgemvStridedBatched)
LACKS(Uint8gemmBias) LACKS(Zdgmm) LACKS(Zdotc) LACKS(Zdotu) LACKS(Zdrot) LACKS(Zdscal) LACKS(Zgbmv) LACKS(Zgeam)
LACKS(ZgelsBatched) LACKS(Zgemm3m) LACKS(ZgemmBatched) LACKS(ZgemvBatched) LACKS(ZgemvStridedBatched)
LACKS(ZgeqrfBatched) LACKS(Zgerc) LACKS(Zgeru) LACKS(ZgetrfBatched) LACKS(ZgetriBatched) LACKS(ZgetrsBatched)
LACKS(Zhbmv) LACKS(Zhemm) LACKS(Zhemv) LACKS(Zher) LACKS(Zher2) LACKS(Zher2k) LACKS(Zherk) LACKS(Zherkx) LACKS(Zhpmv)
LACKS(Zhpr) LACKS(Zhpr2) LACKS(ZmatinvBatched) LACKS(Zrot) LACKS(Zrotg) LACKS(Zsymm) LACKS(Zsymv) LACKS(Zsyr)
LACKS(Zsyr2) LACKS(Zsyr2k) LACKS(Zsyrk) LACKS(Zsyrkx) LACKS(Ztbmv) LACKS(Ztbsv) LACKS(Ztpmv) LACKS(Ztpsv) LACKS(Ztpttr)
LACKS(Ztrmm) LACKS(Ztrmv) LACKS(Ztrsm) LACKS(ZtrsmBatched) LACKS(Ztrsv) LACKS(Ztrttp)
// clang-format on
#undef LACKS
