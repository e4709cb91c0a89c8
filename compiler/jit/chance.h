// The quick paths of sampling, in compiled code: the stream, draws and the tally. Each mirrors runtime/sample.
#pragma once

#include "compiler/jit/function_state.h"
#include "runtime/sample/draw_plan.h"

namespace drillbook::jit {

void emit_stream_start(FunctionState& state, Value mixed_seed, Value trial);
void emit_draw(FunctionState& state, sample::Address address, const sample::DrawPlan& plan);
void emit_tally(FunctionState& state);

}  // namespace drillbook::jit
