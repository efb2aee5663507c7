package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"liarsbot/storage"
)

func TestBackupAndHealth(t *testing.T) {
	var status atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(int(status.Load())) }))
	defer server.Close()
	withEnv(t, "METRICS_ADDR="+server.Listener.Addr().String())
	for _, code := range []int{http.StatusOK, http.StatusServiceUnavailable} {
		status.Store(int64(code))
		if _, err := output(t, "health"); (err == nil) != (code == http.StatusOK) {
			t.Errorf("at %d: %v", code, err)
		}
	}

	if _, err := output(t, "backup", "b.tar.gz"); !strings.Contains(fmt.Sprint(err), "DATA_DIR") {
		t.Errorf("with no data: %v", err)
	}
	err := storage.Open("data").Settle(storage.DMScope(5), storage.Result{Kind: "shuffle", Players: []storage.Finisher{{User: 7, Outcome: storage.Drew}}})
	_, backupErr := output(t, "backup", "b.tar.gz")
	if err = errors.Join(err, backupErr, os.RemoveAll("data"), os.Mkdir("data", 0o700), exec.Command("tar", "-xzf", "b.tar.gz", "-C", "data").Run()); err != nil {
		t.Fatal(err)
	}
	if got, _ := output(t, "export", "-all"); !strings.Contains(got, `"channel":"5","user":"7","game":"shuffle","played":1`) {
		t.Errorf("restored %s", got)
	}
}
