#include "bindings/bindings.hpp"

NB_MODULE(_native, module) {
  loshu::bindings::bind_chains(module);
  loshu::bindings::bind_games(module);
  loshu::bindings::bind_grid(module);
  loshu::bindings::bind_latin(module);
  loshu::bindings::bind_magic(module);
  loshu::bindings::bind_nonogram(module);
  loshu::bindings::bind_sat(module);
  loshu::bindings::bind_sudoku(module);
}
