"""Values drawn from a JSON Schema: mostly valid, often at their bounds, with names that the table knows."""

from tests.support import laws

ODD_TEXTS = ["", " ", "x" * 200, "{name}", "a.b", "*", "é\u0301😀", "0", "2d6+1", "100d1000", "attack", "a:b"]
JUNK = [None, True, -1, 0, 1.5, 10**20, "", "a\x00", [], [[]], {}, {"": None}]


class Drawer:
    def __init__(self, rng, table):
        self.rng, self.table = rng, table
        self.ids = {"character": list(table["characters"]), "seat": list(table["seats"])}
        self.words = sorted(laws.strings([table["characters"], table["table"], table["options"]]))

    def value(self, schema, root, depth=0):
        rng = self.rng
        if depth and rng.random() < 0.02:
            return rng.choice(JUNK)
        if "$ref" in schema:
            return self.value(root["$defs"][schema["$ref"].rpartition("/")[2]], root, depth)
        if "x-ref" in schema:
            return rng.choice([*self.ids.get(schema["x-ref"], self.words) * 5, "nobody"])
        if choices := schema.get("enum") or ("const" in schema and [schema["const"]]):
            return rng.choice(choices)
        if branches := schema.get("anyOf") or schema.get("oneOf"):
            return self.value(rng.choice(branches), root, depth)
        match schema.get("type") or rng.choice(["integer", "string", "boolean", "object"]):
            case "integer":
                least, most = schema.get("minimum", -5), schema.get("maximum", 30)
                near = [rng.randint(-1, 6), rng.randint(1, 3), rng.randint(1, self.table.session.outline.seq)]
                return min(max(rng.choice([least, most, *near]), least), most)
            case "string":
                return rng.choice(self.words if rng.random() < 0.6 else ODD_TEXTS)
            case "boolean":
                return rng.random() < 0.5
            case "array":
                items = schema.get("prefixItems") or [schema["items"]] * rng.randint(0, 3)
                return [self.value(item, root, depth + 1) for item in items]
            case "object":
                return self.object(schema, root, depth + 1)
        return None

    def object(self, schema, root, depth):
        rng, required = self.rng, schema.get("required", ())
        if "properties" in schema:
            fields = {
                k: each for k, each in schema["properties"].items() if k in required or rng.random() < 0.25
            }
        else:
            each = schema.get("additionalProperties")
            keys = rng.sample(self.words, rng.randint(0, 2) if depth < 4 else 0)
            fields = dict.fromkeys(keys, each if isinstance(each, dict) else {})
        return {key: self.value(each, root, depth) for key, each in fields.items()}
