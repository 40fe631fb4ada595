"""How the page responds to the pointer, the keyboard and the window's size."""

from selenium.webdriver.common.keys import Keys

from page import PageTest

WIDTHS = [800, 960, 1024, 1280]
SHOWCASE = "--scene showcase"
PANELS = ["#steps", "#tabs", "#picture", "#zoom", "#details", "#events"]


class Controls(PageTest):
    def layout(self):
        return [self.box(panel) for panel in PANELS]

    def test_nothing_moves_under_the_pointer(self):
        for width in WIDTHS:
            with self.subTest(width):
                self.resize(width, 600)
                self.inspect(SHOWCASE)
                for panel in PANELS:
                    self.assert_inside(panel, "body")
                self.assertEqual([self.box("body")[side] for side in ["width", "height"]], [width, 600])
                layout = self.layout()
                for key, (x, y) in zip("2341", [(0, 0), (239, 239), (7, 200), (115, 110)]):
                    self.press(key + Keys.PAGE_UP)
                    self.click_at(self.point_of(x, y))
                    self.assertEqual(self.text("#history h2"), f"History of pixel {x}, {y}")
                    self.assertTrue(self.text("#readout").startswith(f"{x}, {y}: "))
                    self.assertEqual(self.layout(), layout)
                self.assertTrue(self.evaluate("readout.scrollWidth <= readout.clientWidth"))
                self.assert_inside("#history .final", "#events")
                self.screenshot(f"-{width}")

                entry = self.box("#history .final")
                self.click("#history .final")
                self.assertEqual(self.box("#history .final"), entry)

                # The row at the list's edge is only partly in view.
                self.press(Keys.HOME)
                steps = self.box("#steps")
                self.click_at((60, int(steps["bottom"]) - 2))
                self.assertEqual(self.evaluate("steps.scrollTop"), 0)

                self.press(Keys.END + Keys.SPACE)
                self.assert_inside("#steps [aria-current=true]", "#steps")
                self.evaluate("scrollBy(500, 500)")
                self.assertEqual(self.layout(), layout)

    def test_zooming_keeps_the_selected_pixel_in_view(self):
        self.resize(800, 600)
        self.inspect(SHOWCASE)
        for pixel in [(230, 225), (3, 120)]:
            self.click_at(self.point_of(*pixel))
            for scale in [16, 2, 8, 0]:
                self.zoom(scale)
                self.assert_inside("#marker", "#viewport")

        self.zoom(16)
        self.click_at(self.point_of(3, 120))
        self.press(Keys.RIGHT, 40)
        self.assertIn("pixel 43, 120", self.text("#history h2"))
        self.assert_inside("#marker", "#viewport")

        # A click at the edge selects without scrolling.
        picture, viewport = self.box("#picture"), self.box("#viewport")
        self.click_at((int(viewport["left"]) + 2, int(viewport["top"]) + 2))
        self.assertEqual(self.box("#picture"), picture)

    def test_the_readout_follows_the_keyboard(self):
        self.inspect(SHOWCASE)

        def assert_reads(x, y):
            color = bytes(self.canvas("#picture").getpixel((x, y))).hex()
            self.assertTrue(self.text("#readout").startswith(f"{x}, {y}: #{color}"), self.text("#readout"))

        self.hover(self.point_of(120, 140))
        assert_reads(120, 140)
        finished = self.text("#readout")
        self.press(Keys.HOME)
        assert_reads(120, 140)
        self.assertNotEqual(self.text("#readout"), finished)
        self.click_at(self.point_of(100, 100))
        self.press(Keys.RIGHT + Keys.DOWN)
        assert_reads(101, 101)

    def test_the_address_follows_a_held_key(self):
        self.inspect(SHOWCASE)
        self.click_at(self.point_of(0, 0))
        # Chromium ignores address changes after 200 in 10 seconds.
        self.evaluate(
            """Array(230).fill().forEach(() => picture.dispatchEvent(
                new KeyboardEvent('keydown', { key: 'ArrowRight', repeat: true, bubbles: true })))"""
        )
        self.wait_until(lambda: self.evaluate("location.hash").endswith("x=230&y=0"))
        self.assertTrue(self.text("#readout").startswith("230, 0: "))

    def test_tab_visits_each_panel_once_and_leaves(self):
        self.resize(1280, 1200)
        self.inspect(SHOWCASE)
        self.click_at(self.point_of(115, 110))
        self.press(Keys.ESCAPE)
        stops = []
        while (stop := self.evaluate("document.activeElement.closest('[id]')?.id")) and len(stops) < 20:
            stops.append(stop)
            self.press(Keys.TAB)
        self.assertEqual(stops, ["steps", "tabs", "tabs", "tabs", "tabs", "picture", "zoom", "events"])

    def test_arrows_move_within_the_focused_panel(self):
        self.inspect(SHOWCASE)
        self.click_at(self.point_of(115, 110))
        self.click("#history .event")
        self.press(Keys.DOWN)
        self.assertEqual(self.text("#history :focus"), self.texts("#history .event")[1])
        self.assertEqual(self.text("#details h3"), self.text("#history :focus b"))
        self.press(Keys.ESCAPE + Keys.END + Keys.UP)
        self.assertEqual(self.text("#steps [aria-current=true]:focus"), self.texts("#steps .row")[-2])

    def test_a_step_repaints_every_pixel_that_it_changes(self):
        self.inspect(SHOWCASE)
        # The large picture is updated pixel by pixel, and the tabs are painted whole.
        for key, view in zip("1234", ["color", "depth", "stencil", "fates"]):
            self.press(key)
            for step in [Keys.HOME, Keys.DOWN * 3, Keys.END, Keys.UP * 4]:
                self.press(step)
                self.assertTrue(self.canvas("#picture").tobytes() == self.canvas(f"#{view}").tobytes(), view)

    def test_a_step_paints_one_full_size_picture(self):
        subject = "--scene two-pass --size 1920x1080"
        self.inspect(subject)
        self.browser.execute_script(
            """const { prototype } = CanvasRenderingContext2D, { putImageData } = prototype;
            window.painted = 0;
            prototype.putImageData = function (image, ...rest) {
                painted += image.width * image.height;
                putImageData.call(this, image, ...rest);
            };"""
        )
        self.press(Keys.UP + Keys.DOWN)
        self.assertLess(self.evaluate("painted"), 2 * 1.2 * 1920 * 1080)
        self.assert_shows("#picture", subject)
