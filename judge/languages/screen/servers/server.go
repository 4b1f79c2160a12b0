// The screening server for Go: docs/screening.md has the protocol. The build appends `main`.
// Its arguments are the output's descriptor and, for judgeSpawn, the command to start.
// It may be a file of the solution's own package, so each of its names starts with `judge`.
package main

import (
	judgeIO "io"
	judgeOS "os"
	judgeStrconv "strconv"
	judgeSyscall "syscall"
	judgeTime "time"
	judgeUnsafe "unsafe"
)

const (
	judgeFinished, judgeCrashed = 0, 1
	judgeLongestOutput          = 1 << 20
	judgeMostCleared            = 8 << 20 // beyond which a new process is cheaper
)

type judgeExited struct {
	status     int
	outputSize int64
}

var (
	judgeOutput  = judgeMust(judgeStrconv.Atoi(judgeOS.Args[1])) // the descriptor
	judgeCleared uintptr                                         // bytes of globals, in the present case
	judgeEnding  *judgeExited                                    // nil unless the present case has called os.Exit
)

func judgeMust[T interface{}](value T, err error) T {
	if err != nil {
		judgeOS.Exit(1)
	}
	return value
}

// A plain descriptor, since os.OpenFile would have the runtime poll a FIFO.
func judgeOpen(name string, mode int) *judgeOS.File {
	return judgeOS.NewFile(uintptr(judgeMust(judgeSyscall.Open(name, mode|judgeSyscall.O_CLOEXEC, 0))), name)
}

// The number at the start of data, in the machine's byte order.
func judgeNumber(data []byte) *uint32 {
	return (*uint32)(judgeUnsafe.Pointer(&data[0]))
}

func judgeRequest(requests *judgeOS.File, size uint32) []byte {
	data := make([]byte, size)
	judgeMust(judgeIO.ReadFull(requests, data))
	return data
}

func judgeClear[T interface{}](variable *T) {
	if judgeCleared += judgeUnsafe.Sizeof(*variable); judgeCleared <= judgeMostCleared {
		var zero T
		*variable = zero
	}
}

// In place of os.Exit. What deferred calls write while the solution unwinds does not count.
func judgeExit(status int) {
	if judgeEnding == nil {
		var output judgeSyscall.Stat_t
		judgeMust(0, judgeSyscall.Fstat(judgeOutput, &output))
		judgeEnding = &judgeExited{status, output.Size}
	}
	panic(judgeEnding)
}

// Runs a case in this process. Returns whether it ended with status 0.
func judgeInProcess(steps ...func()) (ended bool) {
	defer func() {
		recover()
		if judgeEnding != nil {
			ended = judgeEnding.status == 0
			judgeMust(0, judgeSyscall.Ftruncate(judgeOutput, judgeEnding.outputSize))
		}
	}()
	judgeCleared, judgeEnding = 0, nil
	for _, step := range steps {
		step()
	}
	return true
}

// Runs a case in a new process. Returns whether it ended with status 0.
func judgeSpawn() bool {
	child := &judgeSyscall.ProcAttr{Env: judgeOS.Environ(), Files: []uintptr{0, 1, 2}}
	if judgeOutput == 3 {
		child.Files = append(child.Files, 3)
	}
	pid := judgeMust(judgeSyscall.ForkExec(judgeOS.Args[2], judgeOS.Args[2:], child))
	var status judgeSyscall.WaitStatus
	for {
		// A raw call, or the runtime would wake other threads for each wait.
		_, _, errno := judgeSyscall.RawSyscall6(judgeSyscall.SYS_WAIT4, uintptr(pid), uintptr(judgeUnsafe.Pointer(&status)), 0, 0, 0, 0)
		if errno != judgeSyscall.EINTR {
			return errno == 0 && status.ExitStatus() == 0
		}
	}
}

// Runs one case, and returns the part of buffer that holds its reply.
func judgeReplyTo(input []byte, run func() bool, buffer []byte) []byte {
	judgeMust(judgeSyscall.Pwrite(0, input, 0))
	judgeMust(0, judgeSyscall.Ftruncate(0, int64(len(input))))
	judgeMust(judgeSyscall.Seek(0, 0, judgeIO.SeekStart))
	judgeMust(0, judgeSyscall.Ftruncate(judgeOutput, 0))
	size := 0
	buffer[0] = judgeCrashed
	if run() {
		buffer[0] = judgeFinished
		size = judgeMust(judgeSyscall.Pread(judgeOutput, buffer[5:], 0))
	}
	*judgeNumber(buffer[1:]) = uint32(size)
	return buffer[:5+size]
}

func judgeServe(run func() bool) {
	for descriptor := 1; descriptor <= 2; descriptor++ {
		if descriptor != judgeOutput { // a new descriptor takes the lowest free number
			judgeSyscall.Close(descriptor)
			judgeMust(judgeSyscall.Open("/dev/null", judgeSyscall.O_WRONLY, 0))
		}
	}
	requests := judgeOpen("requests", judgeSyscall.O_RDONLY)
	replies := judgeOpen("replies", judgeSyscall.O_WRONLY|judgeSyscall.O_APPEND)
	done := judgeOpen("done", judgeSyscall.O_WRONLY)
	buffer := make([]byte, 5+judgeLongestOutput)
	for judgeCleared <= judgeMostCleared {
		judgeMust(done.WriteString("."))
		header := judgeRequest(requests, 12)
		batch := judgeRequest(requests, *judgeNumber(header))
		deadline := judgeTime.Now().Add(judgeTime.Duration(*judgeNumber(header[8:])) * judgeTime.Millisecond)
		for len(batch) > 0 {
			end := 4 + *judgeNumber(batch)
			judgeMust(replies.Write(judgeReplyTo(batch[4:end], run, buffer)))
			batch = batch[end:]
			if judgeTime.Now().After(deadline) {
				break
			}
		}
	}
	done.WriteString("!")
}
