#include "textflag.h"

// func prefetch(large, small uintptr)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ       large+0(FP), AX
	MOVQ       small+8(FP), BX
	PREFETCHT0 (BX)
	PREFETCHT0 64(BX)
	PREFETCHT0 128(BX)
	PREFETCHT0 (AX)
	PREFETCHT0 64(AX)
	PREFETCHT0 128(AX)
	PREFETCHT0 192(AX)
	RET
