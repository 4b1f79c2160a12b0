// Runs `main` in a thread with a large stack, where the system's limit on the stack is low.
// It is linked with --wrap=main, and compiled in the solution's language: C or C++.
#include <pthread.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

int __real_main(int, char **, char **);

static int count;
static char **arguments, **environment;

static void *call_main(void *unused) {
    (void)unused;
    exit(__real_main(count, arguments, environment));
}

int __wrap_main(int argc, char **argv, char **envp) {
    pthread_attr_t attributes;
    pthread_t thread;
    count = argc;
    arguments = argv;
    environment = envp;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, JUDGE_STACK_BYTES);
    if (pthread_create(&thread, &attributes, call_main, NULL) != 0) call_main(NULL);
    return pthread_join(thread, NULL);  // the thread ends the process first
}

#ifdef __cplusplus
}
#endif
