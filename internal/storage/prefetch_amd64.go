package storage

func prefetch(large, small uintptr)
