// The screening server for Go: docs/screening.md has the protocol.
// Its arguments are the output's descriptor, and the command to start for each case.
package main

import (
	"io"
	"os"
	"strconv"
	"syscall"
	"time"
	"unsafe"
)

const (
	finished, crashed = 0, 1
	longestOutput     = 1 << 20
)

func must[T any](value T, err error) T {
	if err != nil {
		os.Exit(1)
	}
	return value
}

// A plain descriptor, since os.OpenFile would have the runtime poll a FIFO.
func open(name string, mode int) *os.File {
	return os.NewFile(uintptr(must(syscall.Open(name, mode|syscall.O_CLOEXEC, 0))), name)
}

// The number at the start of data, in the machine's byte order.
func number(data []byte) *uint32 {
	return (*uint32)(unsafe.Pointer(&data[0]))
}

func read(requests *os.File, size uint32) []byte {
	data := make([]byte, size)
	must(io.ReadFull(requests, data))
	return data
}

// Runs one case, and returns the part of buffer that holds its reply.
func runCase(input []byte, output int, child *syscall.ProcAttr, buffer []byte) []byte {
	must(syscall.Pwrite(0, input, 0))
	must(0, syscall.Ftruncate(0, int64(len(input))))
	must(syscall.Seek(0, 0, io.SeekStart))
	must(0, syscall.Ftruncate(output, 0))
	pid := must(syscall.ForkExec(os.Args[2], os.Args[2:], child))
	var status syscall.WaitStatus
	must(syscall.Wait4(pid, &status, 0, nil))
	size := 0
	buffer[0] = crashed
	if status.ExitStatus() == 0 {
		buffer[0] = finished
		size = must(syscall.Pread(output, buffer[5:], 0))
	}
	*number(buffer[1:]) = uint32(size)
	return buffer[:5+size]
}

func main() {
	output := must(strconv.Atoi(os.Args[1]))
	nowhere := uintptr(must(syscall.Open("/dev/null", syscall.O_WRONLY|syscall.O_CLOEXEC, 0)))
	child := &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 1, nowhere}}
	if output == 3 {
		child.Files = []uintptr{0, nowhere, nowhere, 3}
	}
	requests := open("requests", syscall.O_RDONLY)
	replies := open("replies", syscall.O_WRONLY|syscall.O_APPEND)
	done := open("done", syscall.O_WRONLY)
	buffer := make([]byte, 5+longestOutput)
	for {
		must(done.WriteString("."))
		header := read(requests, 12)
		batch := read(requests, *number(header))
		deadline := time.Now().Add(time.Duration(*number(header[8:])) * time.Millisecond)
		for len(batch) > 0 {
			end := 4 + *number(batch)
			must(replies.Write(runCase(batch[4:end], output, child, buffer)))
			batch = batch[end:]
			if time.Now().After(deadline) {
				break
			}
		}
	}
}
