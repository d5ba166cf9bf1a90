#include "base/solve.h"

#include "base/maths.h"

void gh_solve(gh_equations equations, int count, double *out)
{
    double(*row)[GH_MOST_UNKNOWNS + 1] = equations.row, largest = 1e-12;
    for (int k = 0; k < count; k++)
        largest = gh_max(largest, row[k][k]);
    /* Damping keeps every pivot above 0, so an unknown that has no effect comes out as 0. */
    for (int k = 0; k < count; k++)
        row[k][k] += 1e-4 * row[k][k] + 1e-7 * largest;
    for (int k = 0; k < count; k++) {
        for (int other = 0; other < count; other++) {
            double factor = other == k ? 0 : row[other][k] / row[k][k];
            for (int column = 0; column <= count; column++)
                row[other][column] -= factor * row[k][column];
        }
    }
    for (int k = 0; k < count; k++)
        out[k] = row[k][count] / row[k][k];
}
