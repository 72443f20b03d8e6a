#include "block_template.h"

#include "shapes.h"

#include <stdlib.h>

/* Three interchangeable cells, each a row letter and a column number, and what lies beyond their
 * sides (N E S W) and corners (NW NE SE SW): `#` more of the block, `h` its host, `.` open air. */
typedef struct meaning {
    const char *cells, *sides, *corners;
} meaning;

static const meaning plain_cells[] = {
    {"D10 D11 D12", "....", "####"}, {"A10 B10 C10", ".#..", "####"},
    {"A13 B13 C13", "...#", "####"}, {"E7 E8 E9", ".#.#", "####"},
    {"A7 A8 A9", "..#.", "####"},    {"D1 D3 D5", ".##.", "####"},
    {"D2 D4 D6", "..##", "####"},    {"A2 A3 A4", ".###", "####"},
    {"D7 D8 D9", "#...", "####"},    {"E1 E3 E5", "##..", "####"},
    {"E2 E4 E6", "#..#", "####"},    {"C2 C3 C4", "##.#", "####"},
    {"A6 B6 C6", "#.#.", "####"},    {"A1 B1 C1", "###.", "####"},
    {"A5 B5 C5", "#.##", "####"},    {"B7 B8 B9", "####", "..##"},
    {"C7 C8 C9", "####", "##.."},    {"A11 B11 C11", "####", ".##."},
    {"A12 B12 C12", "####", "#..#"}, {"B2 B3 B4", "####", "####"},
};

static const meaning blend_cells[] = {
    {"A14 A15 A16", ".#h#", "####"}, {"B14 B15 B16", "h#.#", "####"},
    {"C14 C15 C16", "#h#.", "####"}, {"D14 D15 D16", "#.#h", "####"},
    {"N4 N5 N6", ".h..", "####"},    {"N1 N2 N3", "...h", "####"},
    {"L10 L11 L12", ".h.h", "####"}, {"O1 O2 O3", ".#.h", "####"},
    {"O4 O5 O6", ".h.#", "####"},    {"F7 G7 H7", "..h.", "####"},
    {"L1 L2 L3", ".##h", "####"},    {"L4 L5 L6", ".h##", "####"},
    {"I7 J7 K7", "h...", "####"},    {"M1 M2 M3", "##.h", "####"},
    {"M4 M5 M6", "#h.#", "####"},    {"M7 N7 O7", "h.h.", "####"},
    {"I8 J8 K8", "h.#.", "####"},    {"F8 G8 H8", "#.h.", "####"},
    {"I5 J5 K5", "h##.", "####"},    {"F5 G5 H5", "##h.", "####"},
    {"I6 J6 K6", "h.##", "####"},    {"F6 G6 H6", "#.h#", "####"},
    {"G9 G10 G11", "h###", "####"},  {"F9 F10 F11", "##h#", "####"},
    {"H10 I10 J10", "###h", "####"}, {"H9 I9 J9", "#h##", "####"},
    {"F3 H3 J3", "h##h", "####"},    {"F4 H4 J4", "hh##", "####"},
    {"G3 I3 K3", "##hh", "####"},    {"G4 I4 K4", "#hh#", "####"},
    {"H11 I11 J11", "#h#h", "####"}, {"K9 K10 K11", "h#h#", "####"},
    {"F12 G12 H12", "hh#h", "####"}, {"I12 J12 K12", "#hhh", "####"},
    {"I13 J13 K13", "hhh#", "####"}, {"F13 G13 H13", "h#hh", "####"},
    {"L7 L8 L9", "hhhh", "####"},    {"G2 I2 K2", "####", "h###"},
    {"G1 I1 K1", "####", "#h##"},    {"F2 H2 J2", "####", "###h"},
    {"F1 H1 J1", "####", "##h#"},
};

/* Grass grows only towards the air, so here the corners matter most. */
static const meaning grass_cells[] = {
    {"P6 P7 P8", ".##.", "##.#"},    {"P9 P10 P11", "..##", "###."},
    {"M9 M12 M15", ".###", "##.."},  {"P3 P4 P5", ".h#h", "####"},
    {"S1 S2 S3", ".###", "##.#"},    {"S4 S5 S6", ".###", "###."},
    {"Q6 Q7 Q8", "##..", "#.##"},    {"Q9 Q10 Q11", "#..#", ".###"},
    {"O9 O12 O15", "##.#", "..##"},  {"Q3 Q4 Q5", "#h.h", "####"},
    {"T1 T2 T3", "##.#", "#.##"},    {"T4 T5 T6", "##.#", ".###"},
    {"N8 N11 N14", "###.", "#..#"},  {"P1 Q1 R1", "h#h.", "####"},
    {"U4 U5 U6", "###.", "##.#"},    {"U1 U2 U3", "###.", "#.##"},
    {"N10 N13 N16", "#.##", ".##."}, {"P2 Q2 R2", "h.h#", "####"},
    {"V1 V2 V3", "#.##", "###."},    {"V4 V5 V6", "#.##", ".###"},
    {"S7 S8 S9", "####", "..#."},    {"T7 T8 T9", "####", ".#.."},
    {"U7 U8 U9", "####", "...#"},    {"V7 V8 V9", "####", "#..."},
    {"N9 N12 N15", "####", "...."},  {"R3 R4 R5", "####", ".#.#"},
    {"R6 R7 R8", "####", "#.#."},    {"G4 I4 K4", "####", ".###"},
    {"G3 I3 K3", "####", "#.##"},    {"F4 H4 J4", "####", "###."},
    {"F3 H3 J3", "####", "##.#"},    {"Q12 Q13 Q14", "####", "..##"},
    {"P12 P13 P14", "####", "##.."}, {"R12 R13 R14", "####", ".##."},
    {"R9 R10 R11", "####", "#..#"},
};

static int neighbours_other_than(const meaning *shown, char symbol)
{
    static const int sides[] = {NORTH, EAST, SOUTH, WEST};
    static const int corners[] = {NW, NE, SE, SW};
    int mask = 0;
    for (int i = 0; i < COUNT(sides); i++) {
        mask |= shown->sides[i] == symbol ? 0 : sides[i];
        mask |= shown->corners[i] == symbol ? 0 : corners[i];
    }
    return mask;
}

static void draw_cells(canvas sheet, const meaning *shown, block_painter *painter,
                       const void *style)
{
    block_cell cell = {.solid = neighbours_other_than(shown, '.'),
                       .own = neighbours_other_than(shown, 'h')};
    for (const char *name = shown->cells; *name;) {
        char *end = NULL;
        cell.row = *name - 'A';
        cell.column = (int)strtol(name + 1, &end, 10) - 1;
        painter(sheet, cell, style);
        name = *end ? end + 1 : end;
    }
}

void draw_template(canvas sheet, block_template kind, block_painter *painter, const void *style)
{
    for (int i = 0; i < COUNT(plain_cells); i++) {
        draw_cells(sheet, &plain_cells[i], painter, style);
    }
    for (int i = 0; kind >= BLEND_TEMPLATE && i < COUNT(blend_cells); i++) {
        draw_cells(sheet, &blend_cells[i], painter, style);
    }
    for (int i = 0; kind == GRASS_TEMPLATE && i < COUNT(grass_cells); i++) {
        draw_cells(sheet, &grass_cells[i], painter, style);
    }
}
