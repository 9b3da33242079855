package main

import "os"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	must(0, os.Mkdir("/tmp/own", 0o700))
	file := must(os.CreateTemp("/tmp/own", "a"))
	must(file.Write(must(os.ReadFile("/dev/stdin"))))
	must(0, os.Rename(file.Name(), "/tmp/b"))
	must(0, os.RemoveAll("/tmp/own"))
	must(0, os.Chdir("/tmp"))
	must(os.Stdout.Write(must(os.ReadFile(must(os.ReadDir(must(os.Getwd())))[0].Name()))))
}
