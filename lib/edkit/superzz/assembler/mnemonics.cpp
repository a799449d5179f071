#include <array>
#include <cstddef>
#include <utility>

#include "edkit/superzz/assembler/statement.hpp"

namespace edkit::assembler {
namespace {

constexpr auto opcodes = std::to_array<std::pair<std::string_view, std::uint16_t>>({
    {"ADD", 0x000},  {"SUB", 0x001},  {"RSUB", 0x002}, {"MUL", 0x003},  {"DIV", 0x004},
    {"MOD", 0x005},  {"ASUB", 0x006}, {"ANDN", 0x007}, {"AND", 0x008},  {"OR", 0x009},
    {"XOR", 0x00A},  {"XORN", 0x00B}, {"LSH", 0x00C},  {"RSH", 0x00D},  {"URSH", 0x00E},
    {"GOTO", 0x00F}, {"JZ", 0x010},   {"JNZ", 0x011},  {"JF", 0x012},   {"JT", 0x013},
    {"JNEG", 0x014}, {"JPOS", 0x015}, {"JEV", 0x016},  {"JOD", 0x017},  {"LOOP", 0x018},
    {"TSTB", 0x019}, {"MAX", 0x01A},  {"MIN", 0x01B},  {"EQ", 0x01C},   {"BTST", 0x01D},
    {"LESS", 0x01E}, {"GRTR", 0x01F}, {"PEEK", 0x020}, {"POKE", 0x021}, {"EXCH", 0x022},
    {"UPTO", 0x023}, {"VGET", 0x024}, {"VPUT", 0x025}, {"VBC", 0x026},  {"VBS", 0x027},
    {"PEER", 0x028}, {"CASE", 0x029}, {"VBT", 0x02A},  {"LOG", 0x02B},  {"REGS", 0x02C},
    {"REGL", 0x02D}, {"WEEK", 0x02E}, {"WOKE", 0x02F}, {"UNPC", 0x030}, {"DIR", 0x031},
    {"FORW", 0x032}, {"BACK", 0x033}, {"EMAT", 0x034}, {"TMAT", 0x035}, {"UMAT", 0x036},
    {"SEEK", 0x037}, {"MOVE", 0x038}, {"SMOV", 0x039}, {"GMOV", 0x03A}, {"OMOV", 0x03B},
    {"PUSH", 0x03C}, {"GPUS", 0x03D}, {"CWOE", 0x03E}, {"CWOT", 0x03F}, {"TEXT", 0x040},
    {"MESS", 0x041}, {"HELP", 0x042}, {"CAM", 0x043},  {"WARP", 0x044}, {"EXIT", 0x045},
    {"SPOK", 0x046}, {"REVB", 0x047}, {"GBF", 0x048},  {"PBF", 0x049},  {"GBU", 0x04A},
    {"PBU", 0x04B},  {"SCAN", 0x04C}, {"LITE", 0x04D}, {"SFX", 0x04E},  {"PROP", 0x04F},
    {"SEND", 0x050}, {"PM1", 0x051},  {"PM2", 0x052},  {"PM3", 0x053},  {"TELE", 0x054},
    {"PSPD", 0x055}, {"LOCK", 0x056}, {"PSD", 0x057},  {"RUN", 0x058},  {"SKL", 0x059},
    {"GIP", 0x05A},  {"PIP", 0x05B},  {"REWD", 0x05C}, {"COUN", 0x05D}, {"CHA", 0x05E},
    {"CHAX", 0x05F}, {"MTIL", 0x060}, {"UTIL", 0x061}, {"CLAM", 0x062}, {"CLAU", 0x063},
    {"GTUK", 0x064}, {"GTUC", 0x065}, {"GTUP", 0x066}, {"GTUS", 0x067}, {"GTMK", 0x068},
    {"GTMC", 0x069}, {"GTMP", 0x06A}, {"GTMS", 0x06B}, {"GTOK", 0x06C}, {"GTOC", 0x06D},
    {"GTOP", 0x06E}, {"GTOS", 0x06F}, {"PTM", 0x070},  {"PTU", 0x071},  {"FLOA", 0x072},
    {"SINK", 0x073}, {"PTUK", 0x074}, {"PTUC", 0x075}, {"PTUP", 0x076}, {"PTUS", 0x077},
    {"PTMK", 0x078}, {"PTMC", 0x079}, {"PTMP", 0x07A}, {"PTMS", 0x07B}, {"PTOK", 0x07C},
    {"PTOC", 0x07D}, {"PTOP", 0x07E}, {"PTOS", 0x07F}, {"PARN", 0x080}, {"PARG", 0x081},
    {"PARD", 0x082}, {"PARK", 0x083}, {"PARC", 0x084}, {"PAR", 0x085},  {"PARI", 0x086},
    {"PARY", 0x087}, {"CHEX", 0x089}, {"PMOD", 0x08A}, {"STEX", 0x08B}, {"PTSC", 0x08C},
    {"PTSP", 0x08D}, {"ICG", 0x08E},  {"DCL", 0x08F},  {"PICK", 0x090}, {"DROP", 0x091},
    {"GSXY", 0x092}, {"PSXY", 0x093}, {"DIE", 0x094},  {"KILU", 0x095}, {"KILM", 0x096},
    {"KILO", 0x097}, {"GSEN", 0x098}, {"PSEN", 0x099}, {"ZSEN", 0x09A}, {"FSEN", 0x09B},
    {"SCFR", 0x09C}, {"DYN", 0x09D},  {"SPIN", 0x09E}, {"KEYB", 0x09F}, {"LETL", 0x0A0},
    {"INCL", 0x0A1}, {"DECL", 0x0A2}, {"PEEL", 0x0A3}, {"EXT0", 0x0A4}, {"EXT2", 0x0A5},
    {"EXT4", 0x0A6}, {"EXT6", 0x0A7}, {"M1L", 0x0A8},  {"M2L", 0x0A9},  {"MEM", 0x0AA},
    {"OVM", 0x0AB},  {"OREQ", 0x0AC}, {"DPUT", 0x0AD}, {"DTAK", 0x0AE}, {"DEAL", 0x0AF},
    {"INVE", 0x0B0}, {"IMNU", 0x0B1}, {"IFND", 0x0B2}, {"ICNT", 0x0B3}, {"IGET", 0x0B4},
    {"IPUT", 0x0B5}, {"ITAK", 0x0B6}, {"IGIV", 0x0B7}, {"IMOV", 0x0B9}, {"XYZ", 0x0C0},
    {"ZINF", 0x0C1}, {"ZROT", 0x0C2}, {"CWIN", 0x0EE}, {"ASN1", 0x0EF}, {"CALS", 0x0FE},
    {"RETS", 0x0FF}, {"LET", 0x100},  {"INC", 0x101},  {"DEC", 0x102},  {"NEG", 0x103},
    {"NOT", 0x104},  {"FLET", 0x106}, {"TLET", 0x107}, {"FINC", 0x108}, {"TINC", 0x109},
    {"FDEC", 0x10A}, {"TDEC", 0x10B}, {"SGN", 0x10C},  {"ABS", 0x10D},  {"ZEX", 0x10E},
    {"SEX", 0x10F},  {"CALL", 0x110}, {"GO", 0x111},   {"BLOC", 0x112}, {"INFO", 0x113},
    {"LAST", 0x114}, {"ITEM", 0x115}, {"GMOD", 0x116}, {"INEW", 0x117}, {"GIVE", 0x120},
    {"TAKE", 0x121}, {"ROB", 0x122},  {"VSET", 0x123}, {"BGIV", 0x124}, {"BTAK", 0x125},
    {"CBC", 0x126},  {"CBS", 0x127},  {"CALU", 0x128}, {"CALM", 0x129}, {"CBT", 0x12A},
    {"BFLG", 0x12B}, {"EATT", 0x12E}, {"EJMP", 0x12F}, {"PACK", 0x130}, {"BIT", 0x131},
    {"CORU", 0x132}, {"CORV", 0x133}, {"EXT1", 0x134}, {"EXT3", 0x135}, {"EXT5", 0x136},
    {"EXT7", 0x137}, {"SWPA", 0x140}, {"SWPB", 0x141}, {"SWPC", 0x142}, {"SWPD", 0x143},
    {"SWPE", 0x144}, {"SWPF", 0x145}, {"SWPG", 0x146}, {"SWPH", 0x147}, {"SWPJ", 0x148},
    {"SWPK", 0x149}, {"OPJ", 0x14A},  {"OPK", 0x14B},  {"SWPW", 0x14C}, {"SWPX", 0x14D},
    {"SWPY", 0x14E}, {"SWPZ", 0x14F}, {"SIXY", 0x150}, {"GM1", 0x151},  {"GM2", 0x152},
    {"GM3", 0x153},  {"GCOU", 0x154}, {"GSPD", 0x155}, {"LAY", 0x156},  {"GSD", 0x157},
    {"SIN", 0x158},  {"SIU", 0x159},  {"SIM", 0x15A},  {"SIO", 0x15B},  {"SIP", 0x15C},
    {"UNEW", 0x15D}, {"MNEW", 0x15E}, {"ONEW", 0x15F},
});

constexpr auto pseudos = std::to_array<std::pair<std::string_view, Operation>>({
    {"AT", Operation::at},   {"DATA", Operation::data},     {"FILL", Operation::fill},
    {"PT", Operation::pt},   {"TA", Operation::ta},         {"EV", Operation::ev},
    {"COM", Operation::com}, {"IS", Operation::is},         {"ISNT", Operation::isnt},
    {"ASS", Operation::ass}, {"ED", Operation::ed},         {"ED0", Operation::ed0},
    {"ED1", Operation::ed1}, {"ED2", Operation::ed2},       {"ED3", Operation::ed3},
    {"ED4", Operation::ed4}, {"ED5", Operation::ed5},       {"ED6", Operation::ed6},
    {"ED7", Operation::ed7}, {"????", Operation::counters},
});

struct Slot {
  /// The letters of a mnemonic, which has at most four.
  std::uint32_t key = 0;
  Mnemonic mnemonic;
};

constexpr unsigned slot_bits = 10;
using Slots = std::array<Slot, std::size_t{1} << slot_bits>;

constexpr std::uint32_t key_of(std::string_view name) {
  std::uint32_t key = 0;
  for (const char c : name) key = key << 8 | static_cast<std::uint8_t>(c);
  return key;
}

constexpr std::size_t slot_of(const Slots& slots, std::uint32_t key) {
  std::size_t at = (key * 0x9E37'79B1U) >> (32 - slot_bits);
  while (slots[at].key != key && slots[at].key != 0) at = (at + 1) % slots.size();
  return at;
}

/// A hash table that the compiler fills, because every line looks up a mnemonic.
constexpr Slots mnemonic_slots = [] {
  Slots slots{};
  const auto add = [&](std::string_view name, Mnemonic mnemonic) {
    slots[slot_of(slots, key_of(name))] = {key_of(name), mnemonic};
  };
  for (const auto& [name, number] : opcodes) add(name, {Operation::instruction, number});
  for (const auto& [name, operation] : pseudos) add(name, {operation});
  add("STR", {Operation::str, unknown_opcode});
  add("PEX", {Operation::instruction, unknown_opcode});
  add("GEX", {Operation::instruction, unknown_opcode});
  return slots;
}();

}  // namespace

Mnemonic find_mnemonic(std::string_view name) {
  if (name.size() > sizeof(Slot::key)) return {};
  return mnemonic_slots[slot_of(mnemonic_slots, key_of(name))].mnemonic;
}

std::vector<std::string_view> all_mnemonics() {
  std::vector<std::string_view> names;
  names.reserve(pseudos.size() + opcodes.size());
  for (const auto& [name, operation] : pseudos) names.push_back(name);
  for (const auto& [name, number] : opcodes) names.push_back(name);
  return names;
}

}  // namespace edkit::assembler
