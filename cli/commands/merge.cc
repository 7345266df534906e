#include "cli/command.h"
#include "cli/conclude.h"
#include "cli/program.h"
#include "coordinator/shards.h"
#include "core/error.h"

namespace dooq {
namespace {

void Merge(const Arguments& arguments) {
  const std::string out = arguments.Text("--out");
  if (out.empty()) throw InputError("name a folder for the whole run with --out DIR");
  const Names shards = arguments.Texts("DIR");
  MergeShards({shards.begin(), shards.end()}, out, TheCatalog());
  Conclude(out);
}

}  // namespace

Command MergeCommand() {
  return {"merge",
          "Put the shards of a run together",
          {{"DIR", "", "The folder of each shard, in any order", true},
           {"--out", "DIR", "The folder for the whole run"}},
          {"dooq merge part-0 part-1 --out whole"},
          Merge};
}

}  // namespace dooq
