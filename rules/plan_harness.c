/* The host that `patc test` links with the rule library: a catalog of the tables in samples.pat.
 * The last digit of an id is its column's position in the table. */
#include "plan.h"

#include <pat/harness.h>
