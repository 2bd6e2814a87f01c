/* Takes SQL text, and yields the time that the rule library spends on its plan. */
#include "bench/timed_rewrite.h"

#include "bench/measure.h"
#include "core/job.h"
#include "run/source.h"

#include <stdlib.h>
#include <string.h>

char *read_whole_file(const char *path)
{
    pat_arena *arena = new_arena();
    source_file file;
    require_result(read_source(arena, path, &file, stderr), path);
    char *text = strndup(file.text.data, file.text.length);
    require_result(text != NULL, "strndup");
    pat_arena_free(arena);
    return text;
}

void execute_script(sqlite3 *database, const char *script)
{
    const int status = sqlite3_exec(database, script, NULL, NULL, NULL);
    require_result(status == SQLITE_OK, sqlite3_errmsg(database));
}

double time_rewrite(patsql_catalog *catalog, const char *sql)
{
    patsql_job *job = patsql_job_new(catalog);
    pat_string script = pat_string_of(sql, strlen(sql));
    const plan_rel *plan = patsql_bind(job, patsql_next_statement(&script).text);
    require_result(plan != NULL, patsql_last_error(job).message);
    /* The binder has used the job's context, and so has paid for setting that one up. */
    pat_context_free(job->context);
    const double start = wall_nanoseconds();
    job->context = new_job_context(job);
    plan = patsql_optimize(job, plan);
    const double nanoseconds = wall_nanoseconds() - start;
    require_result(plan && patsql_check(job, plan), patsql_last_error(job).message);
    patsql_job_free(job);
    return nanoseconds;
}
