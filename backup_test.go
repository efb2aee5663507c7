package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"liarsbot/storage"
)

func TestABackupOfNoDataPointsToTheSetting(t *testing.T) {
	useEnvFile(t, "")

	_, err := output(t, "backup", "b.tar.gz")

	if !strings.Contains(fmt.Sprint(err), "DATA_DIR") {
		t.Errorf("got %v", err)
	}
}

func TestABackupCanBeRestoredWithTar(t *testing.T) {
	useEnvFile(t, "")
	settleDraw(t, storage.DMScope(5), 7)
	_, err := output(t, "backup", "b.tar.gz")
	must(t, err)

	must(t, os.RemoveAll("data"))
	must(t, os.Mkdir("data", 0o700))
	must(t, exec.Command("tar", "-xzf", "b.tar.gz", "-C", "data").Run())

	got, err := output(t, "export", "-all")
	must(t, err)
	if !strings.Contains(got, `"channel":"5","user":"7","game":"shuffle","played":1`) {
		t.Errorf("restored %s", got)
	}
}
