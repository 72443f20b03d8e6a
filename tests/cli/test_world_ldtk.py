"""A world's places and doodads are entities in LDtk."""
import ldtk
from support import Case, main, picture, read_json


class WorldsInLdtk(Case):
    def test_places_and_doodads_are_entities_beneath_the_clouds(self):
        self.run_command("world", "--seed", 5, "--size", 32, "-o", "out.ldtk", "-o", "out.json",
                         "-o", "out.png")
        content, world, ours = ldtk.load("out.ldtk"), read_json()["world"], picture("out.png")
        layers = content["all"][0]["layerInstances"]
        self.assertEqual([layer["layerDefUid"] for layer in layers],
                         [layer["uid"] for layer in content["defs"]["layers"]])
        self.assertEqual([layer["__identifier"] for layer in layers[:3]],
                         ["clouds", "doodads", "places"])
        for sheet in content["defs"]["tilesets"]:
            self.assertEqual(picture(sheet["relPath"]).size, (sheet["pxWid"], sheet["pxHei"]))
        uids = [each["uid"] for kind in ("layers", "entities", "tilesets")
                for each in content["defs"][kind]]
        self.assertEqual(len(set(uids)), len(uids))
        self.assertLess(max(uids), content["nextUid"])
        for layer in layers[1:3]:
            entities = layer["entityInstances"]
            self.assertEqual([(*each["__tags"], *each["px"], each["width"]) for each in entities],
                             [(each["kind"], each["x"] * 16, each["y"] * 16, each["width"] * 16)
                              for each in world[layer["__identifier"]]])
            self.assertEqual(len({each["iid"] for each in entities}), len(entities))
            for each in entities:
                area = ldtk.by("uid", each["defUid"], content["defs"]["entities"])["tileRect"]
                sheet = ldtk.by("uid", area["tilesetUid"], content["defs"]["tilesets"])
                art = picture(sheet["relPath"]).crop(
                    (area["x"], area["y"], area["x"] + area["w"], area["y"] + area["h"]))
                x, y = each["px"]
                drawn = ours.crop((x, y, x + each["width"], y + each["height"]))
                solid = [a == b for a, b in zip(art.getdata(), drawn.getdata()) if a[3] == 255]
                self.assertEqual(set(solid), {True})


if __name__ == "__main__":
    main()
