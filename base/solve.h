/* The normal equations of a small least-squares fit. */
#ifndef GH_BASE_SOLVE_H
#define GH_BASE_SOLVE_H

enum { GH_MOST_UNKNOWNS = 7 };

typedef struct {
    double row[GH_MOST_UNKNOWNS][GH_MOST_UNKNOWNS + 1];
} gh_equations;

/* Solves `count` equations, whose right sides are in column `count`. */
void gh_solve(gh_equations equations, int count, double *out);

#endif
