#include "emit/reserved.h"

#include <string.h>

/* `WORD_*` stands for every name whose first word is WORD. Each file-scope name that patc makes has
 * an underscore, so libc's one-word functions are here only if generated code calls them. The libc
 * names are those of the C11 headers and <unistd.h>, as glibc has them with _GNU_SOURCE. */
static const char *const groups[] = {
    /* Keywords of C, up to C23, and of GNU C. */
    "alignas alignof asm auto bool break case char const constexpr continue default do double else "
    "enum extern false float for goto if inline int long nullptr register restrict return short "
    "signed sizeof static static_assert struct switch thread_local true typedef typeof "
    "typeof_unqual union unsigned void volatile while",

    /* Keywords of C++, up to C++20. */
    "and and_eq bitand bitor catch class co_await co_return co_yield compl concept const_cast "
    "consteval constinit decltype delete dynamic_cast explicit export friend mutable namespace new "
    "noexcept not not_eq operator or or_eq private protected public reinterpret_cast requires "
    "static_cast std template this throw try typeid typename using virtual xor xor_eq",

    /* Lower-case macros without parameters, and what generated code calls. */
    "complex errno i386 imaginary linux math_errhandling noreturn stderr stdin stdout unix "
    "sa_handler sa_sigaction si_* sigev_* memcmp memcpy memset offsetof strlen pat_* PAT_*",

    /* Types. */
    "blkcnt64_t blkcnt_t blksize_t caddr_t char16_t char32_t char8_t clock_t clockid_t "
    "comparison_fn_t cookie_close_function_t cookie_io_functions_t cookie_read_function_t "
    "cookie_seek_function_t cookie_write_function_t daddr_t dev_t div_t double_t drand48_data "
    "error_t fd_mask fd_set femode_t fenv_t fexcept_t float_t fpos64_t fpos_t fpregset_t "
    "fsblkcnt64_t fsblkcnt_t fsfilcnt64_t fsfilcnt_t fsid_t gid_t greg_t gregset_t id_t imaxdiv_t "
    "ino64_t ino_t int16_t int32_t int64_t int8_t int_fast16_t int_fast32_t int_fast64_t "
    "int_fast8_t int_least16_t int_least32_t int_least64_t int_least8_t intmax_t intptr_t jmp_buf "
    "key_t ldiv_t lldiv_t locale_t loff_t max_align_t mbstate_t mcontext_t mode_t nlink_t "
    "nullptr_t off64_t off_t once_flag pid_t ptrdiff_t quad_t random_data register_t sig_atomic_t "
    "sig_t sigevent_t sighandler_t siginfo_t sigjmp_buf sigset_t sigval_t size_t socklen_t ssize_t "
    "stack_t suseconds_t time_t timer_t u_char u_int u_int16_t u_int32_t u_int64_t u_int8_t u_long "
    "u_quad_t u_short ucontext_t uid_t uint16_t uint32_t uint64_t uint8_t uint_* uintmax_t "
    "uintptr_t useconds_t va_* wchar_t wctrans_t wctype_t wint_t",

    /* Functions, and macros with parameters. */
    "aligned_alloc arc4random_* asctime_r assert_perror at_quick_exit atomic_* call_once "
    "canonicalize_file_name clearerr_unlocked clock_adjtime clock_getcpuclockid clock_getres "
    "clock_gettime clock_nanosleep clock_settime close_range cnd_* copy_file_range ctime_r "
    "drand48_r ecvt_r erand48_r explicit_bzero fcvt_r feof_unlocked ferror_unlocked "
    "fflush_unlocked fgetc_unlocked fgets_unlocked fgetwc_unlocked fgetws_unlocked fileno_unlocked "
    "fmaximum_* fminimum_* fputc_unlocked fputs_unlocked fputwc_unlocked fputws_unlocked "
    "fread_unlocked fwrite_unlocked get_current_dir_name getc_unlocked getchar_unlocked getdate_* "
    "getlogin_r getwc_unlocked getwchar_unlocked gmtime_r group_member initstate_r jrand48_r "
    "kill_dependency lcong48_r lgamma_r lgammaf_r lgammal_r localtime_r lrand48_r memory_order "
    "memory_order_acq_rel memory_order_acquire memory_order_consume memory_order_relaxed "
    "memory_order_release memory_order_seq_cst mrand48_r mtx_* nrand48_r obstack_* on_exit "
    "open_memstream open_wmemstream posix_* program_invocation_name program_invocation_short_name "
    "pthread_* ptsname_r putc_unlocked putchar_unlocked putwc_unlocked putwchar_unlocked qecvt_r "
    "qfcvt_r qsort_r quick_exit rand_r random_r secure_getenv seed48_r setstate_r sigabbrev_np "
    "sigdescr_np srand48_r srandom_r strerror_* strerrordesc_np strerrorname_np strtok_r "
    "sysv_signal thrd_* timer_create timer_delete timer_getoverrun timer_gettime timer_settime "
    "timespec_* tmpnam_r tss_* ttyname_r",

    /* Functions that take a locale. */
    "isalnum_l isalpha_l isascii_l isblank_l iscntrl_l isdigit_l isgraph_l islower_l isprint_l "
    "ispunct_l isspace_l isupper_l iswalnum_l iswalpha_l iswblank_l iswcntrl_l iswctype_l "
    "iswdigit_l iswgraph_l iswlower_l iswprint_l iswpunct_l iswspace_l iswupper_l iswxdigit_l "
    "isxdigit_l strcasecmp_l strcoll_l strftime_l strncasecmp_l strptime_l strtod_l strtof_l "
    "strtol_l strtold_l strtoll_l strtoul_l strtoull_l strxfrm_l toascii_l tolower_l toupper_l "
    "towctrans_l towlower_l towupper_l wcscasecmp_l wcscoll_l wcsftime_l wcsncasecmp_l wcstod_l "
    "wcstof_l wcstol_l wcstold_l wcstoll_l wcstoul_l wcstoull_l wcsxfrm_l wctrans_l wctype_l",

    /* Limits. */
    "AIO_PRIO_DELTA_MAX BC_BASE_MAX BC_DIM_MAX BC_SCALE_MAX BC_STRING_MAX BOOL_MAX BOOL_WIDTH "
    "CHARCLASS_NAME_MAX CHAR_BIT CHAR_MAX CHAR_MIN CHAR_WIDTH COLL_WEIGHTS_MAX DBL_* DECIMAL_DIG "
    "DELAYTIMER_MAX EXPR_NEST_MAX FILENAME_MAX FLT_* FOPEN_MAX HOST_NAME_MAX INT16_* INT32_* "
    "INT64_* INT8_* INTMAX_* INTPTR_* INT_* IOV_MAX LDBL_* LINE_MAX LLONG_* LOGIN_NAME_MAX LONG_* "
    "MAX_CANON MAX_INPUT MB_CUR_MAX MB_LEN_MAX MQ_PRIO_MAX NAME_MAX NGROUPS_MAX NL_* PATH_MAX "
    "PIPE_BUF PTRDIFF_* RAND_MAX RE_DUP_MAX RTSIG_MAX SCHAR_* SEM_VALUE_MAX SHRT_* SIZE_MAX "
    "SIZE_WIDTH SSIZE_MAX TMP_MAX TTY_NAME_MAX UCHAR_* UINT16_* UINT32_* UINT64_* UINT8_* "
    "UINTMAX_* UINTPTR_* UINT_* ULLONG_* ULONG_* USHRT_* WCHAR_* WINT_* WORD_BIT XATTR_*",

    /* Other constants. */
    "ADJ_* ATOMIC_* BIG_ENDIAN BUS_* BYTE_ORDER CLD_* CLOCKS_PER_SEC CLOCK_* CLOSE_RANGE_CLOEXEC "
    "CLOSE_RANGE_UNSHARE EXIT_FAILURE EXIT_SUCCESS FD_* FE_* FPE_* FP_* F_LOCK F_OK F_TEST F_TLOCK "
    "F_ULOCK HUGE_* ILL_* LC_* LITTLE_ENDIAN L_INCR L_SET L_XTND MATH_ERREXCEPT MATH_ERRNO MOD_* "
    "M_1_PI M_2_PI M_2_SQRTPI M_E M_LN10 M_LN2 M_LOG10E M_LOG2E M_PI M_PI_2 M_PI_4 M_SQRT1_2 "
    "M_SQRT2 ONCE_FLAG_INIT PDP_ENDIAN POLL_* PTHREAD_* REG_* RENAME_EXCHANGE RENAME_NOREPLACE "
    "RENAME_WHITEOUT R_OK SA_* SEEK_* SEGV_* SIGEV_* SIG_* SI_* SS_DISABLE SS_ONSTACK STA_* "
    "STDERR_FILENO STDIN_FILENO STDOUT_FILENO TEMP_FAILURE_RETRY TIMER_ABSTIME TIME_UTC TRAP_* "
    "TSS_* W_OK X_OK",
};

enum { LONGEST_FAMILY = 16 };

map reserved_names(pool *memory)
{
    map reserved = {0};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        for (const char *word = groups[i]; *word; word += strspn(word, " ")) {
            const size_t length = strcspn(word, " ");
            map_put(memory, &reserved, pool_copy(memory, word, length), groups[i]);
            word += length;
        }
    }
    return reserved;
}

bool is_reserved(const map *reserved, const char *name)
{
    if (map_get(reserved, name))
        return true;
    const size_t first_word = strcspn(name, "_");
    if (!name[first_word] || first_word > LONGEST_FAMILY || name[strlen(name) - 1] == '_')
        return false;
    char family[LONGEST_FAMILY + sizeof "_*"];
    memcpy(family, name, first_word);
    memcpy(family + first_word, "_*", sizeof "_*");
    return map_get(reserved, family) != NULL;
}
