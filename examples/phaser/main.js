// Digs a Phaser tilemap at run time. docs/javascript.md says how to run it.
import Phaser from "phaser";
import { init, LiveMap, Rules, tileNumber } from "tileknit";
import sheet from "../island/grass.png";

const TILE = 16;
const bounds = { x: 0, y: 0, width: 24, height: 16 };

await init();
const land = LiveMap.create(Rules.fromLayout("godot-blob-12x4"), { bounds, outside: 0 });
land.paintBox(bounds, 1);

function preload() {
  this.load.image("grass", sheet);
}

function create() {
  const map = this.make.tilemap({ tileWidth: TILE, tileHeight: TILE, width: bounds.width, height: bounds.height });
  const layer = map.createBlankLayer("land", map.addTilesetImage("grass"));
  // Both count a sheet's tiles from 0, with -1 for none.
  const showChanges = () => {
    for (const { x, y, tile } of land.changes().tiles) layer.putTileAt(tileNumber(tile), x, y);
  };
  const dig = (pointer) => {
    if (!pointer.isDown) return;
    land.paintUnder({ x: pointer.worldX, y: pointer.worldY }, pointer.event.shiftKey ? 1 : 0);
    showChanges();
  };
  showChanges();
  this.input.on("pointerdown", dig).on("pointermove", dig);
}

export const game = new Phaser.Game({ width: bounds.width * TILE, height: bounds.height * TILE, zoom: 2,
  pixelArt: true, backgroundColor: "#2b7bb9", scene: { preload, create } });
