/* The screening server for compiled programs: docs/screening.md has the protocol.
 *
 * It is linked into the solution and serves from a constructor. For each case it forks, and the
 * child returns from that constructor and goes on to `main`. It uses neither stdio nor malloc, so
 * the child finds both as a new process would. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__ /* A solution may have a `read` or an `open` of its own. */
ssize_t __read(int, void *, size_t), __write(int, const void *, size_t);
int __open(const char *, int, ...), __close(int);
pid_t __fork(void);
#define read __read
#define write __write
#define open __open
#define close __close
#define fork __fork
#endif

enum { FINISHED, CRASHED, TIMED_OUT, TRAPPED };
enum { LONGEST_OUTPUT = 1 << 20, CONSTRUCTORS_MS = 1000, PAGE = 4096 };

static int output, requests, replies, done;
static int serves_after_constructors;

static void require(int condition) {
    if (!condition) _exit(1);
}

static void read_request(void *buffer, size_t size) {
    for (size_t at = 0; at < size;) {
        ssize_t count = read(requests, (char *)buffer + at, size - at);
        require(count > 0);
        at += count;
    }
}

static char *allocate(size_t size) {
    void *pages = mmap(0, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    require(pages != MAP_FAILED);
    return pages;
}

static int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Has this process killed by SIGPROF after that much CPU time; 0 cancels it. */
static void limit_cpu(uint32_t ms) {
    struct itimerval timer = {{0, 0}, {ms / 1000, ms % 1000 * 1000}};
    setitimer(ITIMER_PROF, &timer, 0);
}

static void set_streams(const char *input, size_t size) {
    require(pwrite(0, input, size, 0) == (ssize_t)size && ftruncate(0, size) == 0);
    require(lseek(0, 0, SEEK_SET) == 0 && ftruncate(output, 0) == 0);
    lseek(output, 0, SEEK_SET);
}

/* Once a case seems to have read most of the globals, as the destructor of an array of vectors
 * does, maps them here. Later children then inherit the pages, and need no fault for each. */
static void map_globals(long page_faults) {
#ifdef __linux__
    extern char __bss_start[], _end[];
    static int is_mapped;
    if (is_mapped || page_faults < (_end - __bss_start) / PAGE / 4) return;
    is_mapped = 1;
    for (volatile char *place = __bss_start; place < _end; place += PAGE) (void)*place;
#endif
}

/* Rust asks this only to word its report of a stack overflow, and it costs a fifth of a case. */
int __wrap_pthread_getattr_np(void) {
    return ENOSYS;
}

static uint8_t wait_for_case(pid_t child) {
    int status;
    struct rusage usage;
    require(wait4(child, &status, 0, &usage) == child);
    map_globals(usage.ru_minflt);
    if (WIFEXITED(status)) return WEXITSTATUS(status) == 0 ? FINISHED : CRASHED;
    int cause = WTERMSIG(status);
    if (cause == SIGPROF) return TIMED_OUT;
    return cause == SIGILL || cause == SIGTRAP || cause == SIGABRT ? TRAPPED : CRASHED;
}

static void reply(uint8_t ending, char *buffer) {
    ssize_t count = ending == FINISHED ? pread(output, buffer, LONGEST_OUTPUT, 0) : 0;
    require(count >= 0);
    uint32_t size = count;
    struct iovec parts[] = {{&ending, 1}, {&size, 4}, {buffer, size}};
    require(writev(replies, parts, 3) == 5 + count);
}

/* Returns only in the child that is to run a case. */
static void serve(void) {
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, 2);
    if (output != 1) dup2(nowhere, 1);
    close(nowhere);
    requests = open("requests", O_RDONLY);
    replies = open("replies", O_WRONLY | O_APPEND);
    done = open("done", O_WRONLY);
    char *buffer = allocate(LONGEST_OUTPUT);
    for (;;) {
        require(write(done, ".", 1) == 1);
        struct { uint32_t size, timeout_ms, batch_ms; } header;
        read_request(&header, sizeof header);
        char *batch = allocate(header.size);
        read_request(batch, header.size);
        int64_t deadline = now_ms() + header.batch_ms;
        for (uint32_t at = 0, size; at < header.size; at += 4 + size) {
            memcpy(&size, batch + at, 4);
            set_streams(batch + at + 4, size);
            pid_t child = fork();
            require(child >= 0);
            if (child == 0) {
                limit_cpu(header.timeout_ms);
                return;
            }
            uint8_t ending = wait_for_case(child);
            reply(ending, buffer);
            if (ending == TIMED_OUT || now_ms() > deadline) break;
        }
        munmap(batch, header.size);
    }
}

/* The program's constructors may be slow, so a child first tries to serve from after them. If it
 * ends, they need the real input, and this process serves from before them. */
__attribute__((constructor(101))) static void before_constructors(void) {
    output = atoi(getenv("JUDGE_SCREEN_OUTPUT"));
    if (getenv("JUDGE_SCREEN_AFTER_CONSTRUCTORS")) {
        set_streams("\n", 1);
        pid_t child = fork();
        if (child == 0) {
            serves_after_constructors = 1;
            limit_cpu(CONSTRUCTORS_MS);
            return;
        }
        waitpid(child, 0, 0);
    }
    serve();
}

__attribute__((constructor)) static void after_constructors(void) {
    if (!serves_after_constructors) return;
    limit_cpu(0);
    require(lseek(0, 0, SEEK_CUR) == 0 && lseek(output, 0, SEEK_END) == 0);
    serve();
}
