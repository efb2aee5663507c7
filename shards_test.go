package main

import "testing"

func TestBadShardSettingsAreNamed(t *testing.T) {
	wantRefused(t, tokenLine+"SHARD_IDS=0", "SHARD_COUNT")
	wantRefused(t, tokenLine+"SHARD_COUNT=2\nSHARD_IDS=2", "SHARD_IDS")
	wantRefused(t, tokenLine+"SHARD_COUNT=2\nSHARD_IDS=,", "SHARD_IDS")
}
