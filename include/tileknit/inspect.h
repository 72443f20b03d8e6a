/* Why a tile was chosen, and what is wrong with a set of rules. Nothing here allocates. What a
 * visitor is given lasts only for that call. */
#ifndef TILEKNIT_INSPECT_H
#define TILEKNIT_INSPECT_H

#include "tileknit/solve.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A cell and its surroundings as a set sees them. */
typedef struct tkn_neighborhood {
    int32_t mask;     /* in the set's own numbering, or -1 if the set has no masks */
    char picture[96]; /* rows of marks or terrain symbols, with a newline after each */
    char words[160];  /* such as "mask 26 (T L R)" */
} tkn_neighborhood;

typedef struct tkn_set_id {
    uint32_t layer, set; /* indexes in the description */
    const char *name;    /* of its first terrain, or else its family */
    tkn_family family;
} tkn_set_id;

typedef struct tkn_rule_id {
    const char *zone; /* or NULL */
    uint32_t number;  /* from 1, within its zone or among its set's patterns; 0 for no rule */
    const char *name; /* or NULL */
    char words[160];  /* all of that, such as "grass rule 54" */
} tkn_rule_id;

typedef int32_t tkn_finding_kind;
enum {
    TKN_FINDING_MISSING = 1,     /* a mask has no art */
    TKN_FINDING_UNREACHABLE = 2, /* a rule or pattern can never win */
    TKN_FINDING_TIE = 3,         /* only list order chooses between two rules */
    TKN_FINDING_TRANSITION = 4,  /* Wang colours have no tiles to meet in */
    TKN_FINDING_DERIVATION = 5   /* one comes too early, or makes what nothing uses */
};

typedef struct tkn_finding {
    tkn_finding_kind kind;
    tkn_set_id set;
    bool built_in;               /* it lies in a layout's own rules, which the user cannot mend */
    tkn_neighborhood wanted;     /* the mask, the rule's picture, or an example of the tie */
    tkn_neighborhood substitute; /* for a missing mask */
    tkn_rule_id rule, rival;
    char message[512];
    bool derived; /* it is about the derivation in `rule`, and not about any set */
} tkn_finding;

typedef void tkn_finding_visitor(void *user, const tkn_finding *finding);

void tkn_check_rules(const tkn_rules *rules, tkn_finding_visitor *visit, void *user);

/* Fails, naming the face or the vertex, if a layer has no set for the shape of one of a mesh's
 * polygons. */
tkn_status tkn_check_mesh(const tkn_rules *rules, const tkn_mesh *mesh, tkn_error *error);

/* `code` is the same for all the cells of a set that lack the same tile. */
typedef void tkn_gap_visitor(void *user, const tkn_set_id *set, uint64_t code, tkn_point at);

/* Visits the cells of a request's window that get a substitute, in no promised order. */
tkn_status tkn_find_gaps(const tkn_rules *rules, const tkn_request *request, tkn_gap_visitor *visit,
                         void *user, tkn_error *error);

typedef int32_t tkn_outcome;
enum {
    TKN_OUTCOME_WON = 1,
    TKN_OUTCOME_LOST = 2,  /* it fits, but a rule or a gate came before it */
    TKN_OUTCOME_MISFIT = 3 /* the terrain is not as it asks */
};

typedef struct tkn_verdict {
    tkn_rule_id rule;
    tkn_outcome outcome;
    uint32_t misfit_count; /* the places where the terrain is not as it asks */
    char reason[256];
} tkn_verdict;

typedef void tkn_verdict_visitor(void *user, const tkn_verdict *verdict);

typedef struct tkn_explanation {
    uint32_t struct_size; /* the caller sets this; the rest is filled in */
    bool has_set;         /* false if nothing in this tile layer draws the cell */
    tkn_set_id set;
    tkn_neighborhood seen;
    bool substituted;                /* what was seen has no art */
    tkn_neighborhood drawn;          /* what the chosen art was made for, before any transform */
    char note[256];                  /* anything else that bore on the choice */
    tkn_tile tiles[4];               /* one, or four quarters; a sprite layer has none here */
    uint32_t variant, variant_count; /* from 1 */
    double share;                    /* of such cells that get this variant */
} tkn_explanation;

/* Explains one tile of the request's tile layer. `visit`, which may be NULL, is given each of
 * the set's rules or patterns in the order that they are tried. */
tkn_status tkn_explain(const tkn_rules *rules, const tkn_request *request, tkn_point at,
                       tkn_explanation *explanation, tkn_verdict_visitor *visit, void *user,
                       tkn_error *error);

/* Visits, in order, each derivation that the request's tile layer sees, with its verdict on one
 * cell. Those that won gave the cell its terrain. */
tkn_status tkn_explain_terrain(const tkn_rules *rules, const tkn_request *request, tkn_point at,
                               tkn_verdict_visitor *visit, void *user, tkn_error *error);

#ifdef __cplusplus
}
#endif

#endif
