/* The lines of a trace's page, before and after its data. Each list ends with NULL. */
#ifndef PAT_SRC_TRACE_PAGE_H
#define PAT_SRC_TRACE_PAGE_H

const char *const *pat_page_opening(void);
const char *const *pat_page_closing(void);

#endif
